#include "n64/object/shell.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "bake/ray_scene.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/pose.h"
#include "n64/simplify.h"
#include "n64/weld.h"

namespace lambent::n64 {
namespace {

// The meshes joined wherever they touch. A scrap's kind is twice its finish, plus 1 if it has two sides.
struct Joined {
    std::vector<glm::vec3> points;
    std::vector<Scrap> triangles;
};

void weld_points(Joined& joined) {
    const std::vector<unsigned> indices = weld(joined.points);
    for (Scrap& scrap : joined.triangles) {
        for (int k = 0; k < 3; ++k) scrap.corners[k] = indices[scrap.corners[k]];
    }
    std::erase_if(joined.triangles, is_collapsed);
}

// Two triangles on the same three points, often a front and a back, become one with two sides.
void merge_twins(std::vector<Scrap>& triangles) {
    std::vector<glm::uvec3> sorted;
    for (const Scrap& scrap : triangles) {
        glm::uvec3& corners = sorted.emplace_back(scrap.corners);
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

// meshoptimizer is many times quicker than the Simplifier, and as good while the steps are small.
void thin_out(Joined& joined, std::size_t budget) {
    struct Key {
        glm::vec3 position;
        int kind;
    };
    std::vector<Key> keys;
    for (const Scrap& scrap : joined.triangles) {
        for (int k = 0; k < 3; ++k) keys.push_back({joined.points[scrap.corners[k]], scrap.kind});
    }
    std::vector<unsigned> indices = weld(keys);
    std::vector<Scrap> at_points(keys.size());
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

// Gives little importance to triangles that are shut in: by anything, or in a scene, by anything near.
void weigh_by_sight(Joined& joined, bool is_seen_from_within) {
    Shell all{joined.points};
    for (const Scrap& scrap : joined.triangles) all.faces.push_back({scrap.corners});
    const SceneMaterial solid;
    const RayScene rays({&solid, 1}, {all.to_mesh()});
    constexpr int tries = 12;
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
                open += rays.is_blocked({origin, frame * directions[k], 0, reach}) ? 0 : 1.F / tries;
            }
        }
        joined.triangles[i].importance = std::clamp(open, 0.02F, 1.F);
    });
}

// The shares of the directions, in front and behind, in which a face sees the sky.
glm::vec2 openness_of(const Shell& shell, const Face& face, const RayScene& rays,
                      std::span<const glm::vec3> directions) {
    const glm::vec3 normal = glm::normalize(shell.area_vector(face));
    const glm::vec3 centre = (shell.corner(face, 0) + shell.corner(face, 1) + shell.corner(face, 2)) / 3.F;
    glm::vec2 open{0};
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const bool in_front = glm::dot(directions[i], normal) > 0;
        const glm::vec3 origin = glm::mix(centre, shell.corner(face, static_cast<int>(i % 3)), 0.6F);
        if (!rays.is_blocked({origin + (in_front ? 1e-4F : -1e-4F) * normal, directions[i]})) ++open[in_front ? 0 : 1];
    }
    return open * (2.F / static_cast<float>(directions.size()));
}

Shell with_visible_sides(const Simplifier& simplifier, std::vector<Scrap> scraps, bool keeps_hidden_fronts) {
    Joined joined{{}, std::move(scraps)};
    for (Scrap& scrap : joined.triangles) {
        for (int k = 0; k < 3; ++k) {
            joined.points.push_back(snapped(simplifier.points()[scrap.corners[k]]));
            scrap.corners[k] = joined.points.size() - 1;
        }
    }
    weld_points(joined);
    merge_twins(joined.triangles);
    Shell shell{.points = std::move(joined.points), .error = simplifier.error()};
    std::vector<bool> double_sided;
    for (const Scrap& scrap : joined.triangles) {
        const Face face{.corners = scrap.corners, .finish = scrap.kind / 2, .origin = scrap.origin};
        if (glm::length(shell.area_vector(face)) == 0) continue;
        shell.faces.push_back(face);
        double_sided.push_back((scrap.kind & 1) != 0);
    }
    if (shell.faces.empty()) return shell;

    const SceneMaterial solid;
    const RayScene rays({&solid, 1}, {shell.to_mesh()});
    const std::vector<glm::vec3> directions = fibonacci_directions(96, true);
    std::vector<glm::vec2> open(shell.faces.size());
    for_each_index(open.size(), [&](std::size_t i) { open[i] = openness_of(shell, shell.faces[i], rays, directions); });

    // A back that shows only through a small hole is not worth a triangle.
    constexpr float least_openness = 0.06F;
    for (std::size_t i = 0; i < open.size(); ++i) {
        Face& front = shell.faces[i];
        front.openness = keeps_hidden_fronts ? std::max(open[i].x, 0.1F) : open[i].x;
        if (!double_sided[i] || open[i].y < least_openness) continue;
        const Face back{
            {front.corners.x, front.corners.z, front.corners.y}, front.finish, true, open[i].y, front.origin};
        if (open[i].x == 0 && !keeps_hidden_fronts) {
            front = back;
        } else {
            shell.faces.push_back(back);
        }
    }
    return shell;
}

using Edge = std::pair<unsigned, unsigned>;

Edge undirected_edge(const Face& face, int index) {
    return std::minmax(face.corners[index], face.corners[(index + 1) % 3]);
}

}  // namespace

Mesh Shell::to_mesh() const {
    Mesh mesh;
    for (const glm::vec3& point : points) mesh.vertices.push_back({.position = point});
    for (const Face& face : faces) mesh.triangles.push_back(face.corners);
    return mesh;
}

int room_for(const Shell& shell, TriangleBudget budget) {
    std::vector<glm::vec3> normals;
    normals.reserve(shell.faces.size());
    for (const Face& face : shell.faces) normals.push_back(shell.area_vector(face));
    return budget.room_for(normals);
}

Shell make_shell(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes, TriangleBudget budget) {
    Joined joined = join(model, meshes, finishes);
    const std::size_t manageable = 8 * static_cast<std::size_t>(budget.all);
    if (joined.triangles.size() > 2 * manageable) thin_out(joined, manageable);
    if (std::ssize(joined.triangles) > std::min(budget.all, budget.facing) / 2)
        weigh_by_sight(joined, model.is_seen_from_within);
    Simplifier simplifier(std::move(joined.points), std::move(joined.triangles));
    for (std::size_t fronts = budget.all;;) {
        const std::vector<Scrap> scraps = simplifier.reduce_to(fronts);
        Shell shell = with_visible_sides(simplifier, scraps, model.is_seen_from_within);
        if (shell.faces.empty()) {
            throw Error(fmt::format("nothing is left of the model within its budget of {} triangles", budget.all),
                        "raise --triangles");
        }
        const int room = room_for(shell, budget);
        if (std::ssize(shell.faces) <= room) return shell;
        fronts = scraps.size() * room / shell.faces.size() * 99 / 100;
    }
}

void split_long_edges(Shell& shell, float length, int budget) {
    // Longest first, with the faces along each.
    std::map<std::pair<float, Edge>, std::vector<std::size_t>, std::greater<>> edges;
    const auto key_of = [&](Edge edge) {
        return std::pair(glm::distance(shell.points[edge.first], shell.points[edge.second]), edge);
    };
    const auto note = [&](std::size_t face) {
        for (int k = 0; k < 3; ++k) {
            const auto key = key_of(undirected_edge(shell.faces[face], k));
            if (key.first <= length) continue;
            auto& faces = edges[key];
            if (std::ranges::find(faces, face) == faces.end()) faces.push_back(face);
        }
    };
    for (std::size_t face = 0; face < shell.faces.size(); ++face) note(face);

    while (!edges.empty() && std::ssize(shell.faces) + std::ssize(edges.begin()->second) <= budget) {
        const auto longest = edges.extract(edges.begin());
        const Edge edge = longest.key().second;
        const auto middle = static_cast<unsigned>(shell.points.size());
        shell.points.push_back(snapped(0.5F * (shell.points[edge.first] + shell.points[edge.second])));
        for (const std::size_t face : longest.mapped()) {
            for (int k = 0; k < 3; ++k) {
                if (undirected_edge(shell.faces[face], k) != edge) continue;
                Face half = shell.faces[face];
                half.corners[k] = shell.faces[face].corners[(k + 1) % 3] = middle;
                shell.faces.push_back(half);
                note(face);
                note(shell.faces.size() - 1);
                break;
            }
        }
    }
}

}  // namespace lambent::n64
