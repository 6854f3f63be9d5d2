#include "n64/object/joined.h"

#include <algorithm>

#include "bake/ray_scene.h"
#include "base/parallel.h"
#include "n64/object/low_poly.h"
#include "n64/weld.h"

namespace lambent::n64 {

void weld_points(Joined& joined) {
    const std::vector<unsigned> indices = weld(joined.points);
    for (TaggedTriangle& tagged : joined.triangles) {
        for (int k = 0; k < 3; ++k) tagged.corners[k] = indices[tagged.corners[k]];
    }
    std::erase_if(joined.triangles, is_collapsed);
}

void merge_twins(std::vector<TaggedTriangle>& triangles) {
    std::vector<glm::uvec3> sorted;
    for (const TaggedTriangle& tagged : triangles) {
        glm::uvec3& corners = sorted.emplace_back(tagged.corners);
        std::sort(&corners.x, &corners.x + 3);
    }
    const std::vector<unsigned> firsts = weld(sorted);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < firsts.size(); ++i) {
        if (firsts[i] == kept) {
            triangles[kept++] = triangles[i];
        } else {
            triangles[firsts[i]].kind |= 1;
        }
    }
    triangles.resize(kept);
}

void thin_out(Joined& joined, std::size_t budget) {
    struct Key {
        glm::vec3 position;
        int kind;
    };
    std::vector<Key> keys;
    for (const TaggedTriangle& tagged : joined.triangles) {
        for (int k = 0; k < 3; ++k) keys.push_back({joined.points[tagged.corners[k]], tagged.kind});
    }
    std::vector<unsigned> indices = weld(keys);
    std::vector<TaggedTriangle> at_points(keys.size());
    for (std::size_t i = 0; i < indices.size(); ++i) at_points[indices[i]] = joined.triangles[i / 3];
    constexpr float most_error = 0.001F;  // of the model's size
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &keys[0].position.x, keys.size(),
                                    sizeof(Key), 3 * budget, most_error, 0, nullptr));
    joined = {};
    for (const Key& key : keys) joined.points.push_back(key.position);
    for (std::size_t i = 0; i < indices.size(); i += 3)
        joined.triangles.emplace_back(at_points[indices[i]]).corners = {indices[i], indices[i + 1], indices[i + 2]};
    weld_points(joined);
}

Joined join(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes) {
    Joined joined;
    for (const Mesh& mesh : meshes) {
        const int kind =
            2 * finishes.of_material[mesh.material] + (model.materials[mesh.material].double_sided ? 1 : 0);
        const auto first = static_cast<unsigned>(joined.points.size());
        for (const Vertex& vertex : mesh.vertices) joined.points.push_back(snapped(vertex.position));
        for (const glm::uvec3& triangle : mesh.triangles)
            joined.triangles.push_back({triangle + first, kind, 1, joined.triangles.size()});
    }
    weld_points(joined);
    merge_twins(joined.triangles);
    return joined;
}

void weigh_by_sight(Joined& joined, bool is_seen_from_within) {
    LowPoly all{joined.points};
    for (const TaggedTriangle& tagged : joined.triangles) all.faces.push_back({tagged.corners});
    const SceneMaterial solid;
    const RayScene rays({&solid, 1}, {all.to_mesh()});
    // A collapse weighs many small triangles together, so each of those needs fewer rays.
    const int tries = all.faces.size() > 40000 ? 6 : 12;
    const std::vector<glm::vec3> directions = fibonacci_directions(tries);
    for_each_index(all.faces.size(), [&](std::size_t i) {
        const Face& face = all.faces[i];
        const glm::vec3 normal = unit_or(all.area_vector(face), {0, 0, 1}), across = perpendicular_to(normal);
        const glm::vec3 centre = (all.corner(face, 0) + all.corner(face, 1) + all.corner(face, 2)) / 3.F;
        float open = 0;
        for (int side = 0; side <= (joined.triangles[i].kind & 1); ++side) {
            const glm::mat3 frame(across, glm::cross(normal, across), side ? -normal : normal);
            for (int k = 0; k < tries; ++k) {
                const glm::vec3 origin = glm::mix(centre, all.corner(face, k % 3), 0.5F) + 1e-4F * frame[2];
                const float reach = is_seen_from_within && side == 0 ? 0.1F : 2;
                open +=
                    rays.is_blocked({origin, frame * directions[k], 0, reach}) ? 0 : 1.F / static_cast<float>(tries);
            }
        }
        joined.triangles[i].importance = std::clamp(open, 0.02F, 1.F);
    });
}

}  // namespace lambent::n64
