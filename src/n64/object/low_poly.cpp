#include "n64/object/low_poly.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bake/ray_scene.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "n64/object/joined.h"
#include "n64/object/remnants.h"

namespace lambent::n64 {
namespace {

// The shares of the directions, in front and behind, in which a face sees the sky.
glm::vec2 openness_of(const LowPoly& low_poly, const Face& face, const RayScene& rays,
                      std::span<const glm::vec3> directions, bool has_back) {
    const glm::vec3 normal = glm::normalize(low_poly.area_vector(face));
    const glm::vec3 centre = (low_poly.corner(face, 0) + low_poly.corner(face, 1) + low_poly.corner(face, 2)) / 3.F;
    glm::vec2 open{0};
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const bool in_front = glm::dot(directions[i], normal) > 0;
        if (!in_front && !has_back) continue;
        const glm::vec3 origin = glm::mix(centre, low_poly.corner(face, static_cast<int>(i % 3)), 0.6F);
        if (!rays.is_blocked({origin + (in_front ? 1e-4F : -1e-4F) * normal, directions[i]})) ++open[in_front ? 0 : 1];
    }
    return open * (2.F / static_cast<float>(directions.size()));
}

LowPoly with_visible_sides(const Simplifier& simplifier, std::vector<TaggedTriangle> survivors,
                           bool keeps_hidden_fronts) {
    Joined joined{{}, std::move(survivors)};
    for (TaggedTriangle& tagged : joined.triangles) {
        for (int k = 0; k < 3; ++k) {
            joined.points.push_back(snapped(simplifier.points()[tagged.corners[k]]));
            tagged.corners[k] = joined.points.size() - 1;
        }
    }
    weld_points(joined);
    merge_twins(joined.triangles);
    LowPoly low_poly{.points = std::move(joined.points), .error = simplifier.error()};
    std::vector<bool> double_sided;
    for (const TaggedTriangle& tagged : joined.triangles) {
        const Face face{.corners = tagged.corners, .finish = tagged.kind / 2, .origin = tagged.origin};
        if (glm::length(low_poly.area_vector(face)) == 0) continue;
        low_poly.faces.push_back(face);
        double_sided.push_back((tagged.kind & 1) != 0);
    }
    if (low_poly.faces.empty()) return low_poly;

    const SceneMaterial solid;
    const RayScene rays({&solid, 1}, {low_poly.to_mesh()});
    const std::vector<glm::vec3> directions = fibonacci_directions(96, true);
    std::vector<glm::vec2> open(low_poly.faces.size());
    for_each_index(open.size(), [&](std::size_t i) {
        open[i] = openness_of(low_poly, low_poly.faces[i], rays, directions, double_sided[i]);
    });

    // A back that shows only through a small hole is not worth a triangle.
    constexpr float least_openness = 0.06F;
    for (std::size_t i = 0; i < open.size(); ++i) {
        Face& front = low_poly.faces[i];
        front.openness = keeps_hidden_fronts ? std::max(open[i].x, 0.1F) : open[i].x;
        if (!double_sided[i] || open[i].y < least_openness) continue;
        const Face back{
            {front.corners.x, front.corners.z, front.corners.y}, front.finish, true, open[i].y, front.origin};
        if (open[i].x == 0 && !keeps_hidden_fronts) {
            front = back;
        } else {
            low_poly.faces.push_back(back);
        }
    }
    return low_poly;
}

void mark_limbs(Joined& joined, std::span<const Mesh> meshes) {
    std::vector<int> limbs;
    for (const Mesh& mesh : meshes) {
        for (const glm::uvec3& triangle : mesh.triangles) limbs.push_back(mesh.influences[triangle.x].bones[0]);
    }
    for (TaggedTriangle& tagged : joined.triangles) tagged.limb = limbs[tagged.origin];
}

using Edge = std::pair<unsigned, unsigned>;

Edge undirected_edge(const Face& face, int index) {
    return std::minmax(face.corners[index], face.corners[(index + 1) % 3]);
}

}  // namespace

Mesh LowPoly::to_mesh() const {
    Mesh mesh;
    for (const glm::vec3& point : points) mesh.vertices.push_back({.position = point});
    for (const Face& face : faces) mesh.triangles.push_back(face.corners);
    return mesh;
}

int room_for(const LowPoly& low_poly, TriangleBudget budget) {
    std::vector<glm::vec3> normals;
    normals.reserve(low_poly.faces.size());
    for (const Face& face : low_poly.faces) normals.push_back(low_poly.area_vector(face));
    return budget.room_for(normals);
}

LowPoly make_low_poly(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes,
                      TriangleBudget budget) {
    Joined joined = join(model, meshes, finishes);
    if (model.motion) mark_limbs(joined, meshes);
    const Remnants remnants(joined);
    const std::size_t manageable = 8 * static_cast<std::size_t>(budget.all);
    if (joined.triangles.size() > 2 * manageable) thin_out(joined, manageable);
    if (std::ssize(joined.triangles) > std::min(budget.all, budget.facing) / 2)
        weigh_by_sight(joined, model.is_seen_from_within);
    Simplifier simplifier(std::move(joined.points), std::move(joined.triangles));
    for (std::size_t fronts = budget.all;;) {
        const std::vector<TaggedTriangle> survivors = simplifier.reduce_to(fronts);
        LowPoly low_poly =
            with_visible_sides(simplifier, remnants.cleared(simplifier.points(), survivors), model.is_seen_from_within);
        if (low_poly.faces.empty()) {
            throw Error(fmt::format("nothing is left of the model within its budget of {} triangles", budget.all),
                        "raise --triangles");
        }
        const int room = room_for(low_poly, budget);
        if (std::ssize(low_poly.faces) <= room) return low_poly;
        fronts = survivors.size() * room / low_poly.faces.size() * 99 / 100;
    }
}

void split_long_edges(LowPoly& low_poly, float length, int budget) {
    // Longest first, with the faces along each.
    std::map<std::pair<float, Edge>, std::vector<std::size_t>, std::greater<>> edges;
    const auto key_of = [&](Edge edge) {
        return std::pair(glm::distance(low_poly.points[edge.first], low_poly.points[edge.second]), edge);
    };
    const auto note = [&](std::size_t face) {
        for (int k = 0; k < 3; ++k) {
            const auto key = key_of(undirected_edge(low_poly.faces[face], k));
            if (key.first <= length) continue;
            auto& faces = edges[key];
            if (std::ranges::find(faces, face) == faces.end()) faces.push_back(face);
        }
    };
    for (std::size_t face = 0; face < low_poly.faces.size(); ++face) note(face);

    while (!edges.empty() && std::ssize(low_poly.faces) + std::ssize(edges.begin()->second) <= budget) {
        const auto longest = edges.extract(edges.begin());
        const Edge edge = longest.key().second;
        const auto middle = static_cast<unsigned>(low_poly.points.size());
        low_poly.points.push_back(snapped(0.5F * (low_poly.points[edge.first] + low_poly.points[edge.second])));
        for (const std::size_t face : longest.mapped()) {
            for (int k = 0; k < 3; ++k) {
                if (undirected_edge(low_poly.faces[face], k) != edge) continue;
                Face half = low_poly.faces[face];
                half.corners[k] = low_poly.faces[face].corners[(k + 1) % 3] = middle;
                low_poly.faces.push_back(half);
                note(face);
                note(low_poly.faces.size() - 1);
                break;
            }
        }
    }
}

}  // namespace lambent::n64
