#include "n64/animation/skin_transfer.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/pose.h"
#include "n64/animation/motion.h"

namespace lambent::n64 {
namespace {

// From 0, if they have no bone in common, to 1.
float overlap(const Influence& a, const Influence& b) {
    float sum = 0;
    for (int i = 0; i < 16; ++i)
        sum += a.bones[i / 4] == b.bones[i % 4] ? std::min(a.weights[i / 4], b.weights[i % 4]) : 0;
    return sum;
}

Influence influence_at(const LowPoly& low_poly, std::size_t face, int corner, std::span<const Mesh> meshes,
                       const Projector& projector) {
    std::size_t number = 0, triangle = low_poly.faces[face].origin;
    while (triangle >= meshes[number].triangles.size()) triangle -= meshes[number++].triangles.size();
    const Mesh& mesh = meshes[number];
    const glm::vec3 place = low_poly.corner(low_poly.faces[face], corner);
    const auto distance = [&](unsigned vertex) { return glm::distance(mesh.vertices[vertex].position, place); };
    const glm::uvec3 origin = mesh.triangles[triangle];
    const unsigned nearest = std::ranges::min(std::array{origin.x, origin.y, origin.z}, {}, distance);
    // A corner that has moved less than this keeps its own weights, exactly.
    constexpr float unmoved = 0.004F;
    if (distance(nearest) < unmoved) return mesh.influences[nearest];

    // A little way in, for a ray at the very corner may miss. One that finds another mesh would tie two parts together.
    glm::vec3 weights(0.02F);
    weights[corner] = 0.96F;
    const std::optional<ModelPoint> point = projector.project(face, weights, 1);
    if (!point || point->hit.mesh != static_cast<int>(number)) return mesh.influences[nearest];
    const Hit& hit = point->hit;
    InfluenceSum sum;
    for (int k = 0; k < 3; ++k)
        sum.add(mesh.influences[mesh.triangles[hit.triangle][k]], glm::vec3(1 - hit.u - hit.v, hit.u, hit.v)[k]);
    return sum.mean();
}

}  // namespace

std::vector<std::array<Influence, 3>> transfer_influences(const LowPoly& low_poly, std::span<const Mesh> meshes,
                                                          const Projector& projector) {
    std::vector<std::array<Influence, 3>> influences(low_poly.faces.size());
    for_each_index(influences.size(), [&](std::size_t face) {
        for (int k = 0; k < 3; ++k) influences[face][k] = influence_at(low_poly, face, k, meshes, projector);
    });
    std::vector<std::vector<Influence*>> at_points(low_poly.points.size());
    for (std::size_t face = 0; face < influences.size(); ++face) {
        for (int k = 0; k < 3; ++k) at_points[low_poly.faces[face].corners[k]].push_back(&influences[face][k]);
    }
    // Lower would sew together parts that only touch, and higher would let cracks open in one skin.
    constexpr float least_overlap = 0.1F;
    for (std::vector<Influence*>& corners : at_points) {
        for (auto first = corners.begin(), end = first; first != corners.end(); first = end) {
            const Influence leader = **first;
            end = std::stable_partition(first + 1, corners.end(), [&](const Influence* other) {
                return overlap(leader, *other) >= least_overlap;
            });
            InfluenceSum sum;
            for (const Influence* corner : std::span(first, end)) sum.add(*corner, 1);
            for (Influence* corner : std::span(first, end)) *corner = sum.mean();
        }
    }
    return influences;
}

std::array<float, motion_dimensions> motion_feature(const Texel& texel, const Influence& influence,
                                                    const Motion& motion) {
    // The first is about what a turn of the normal does to lit white, shared among three poses. The second keeps limbs
    // apart that happen to agree in those; more of either leaves fewer entries for colour and relief.
    constexpr float turn_importance = 0.2F, bone_importance = 0.06F;
    const float brightness = glm::length(glm::sqrt(texel.albedo));
    std::array<glm::vec3, 4> parts{};
    for (int pose = 0; pose < 3; ++pose) {
        const glm::mat3 turn = blended(motion.keys[(2 * pose + 1) * motion.keys.size() / 7], influence);
        parts[pose] = turn_importance * (unit_or(turn * texel.normal, texel.normal) - texel.normal);
    }
    // Unrelated angles give each bone a place of its own.
    for (int k = 0; k < 4; ++k)
        parts[3] += bone_importance * influence.weights[k] *
                    glm::sin(static_cast<float>(influence.bones[k]) * glm::vec3(2.4F, 1.3F, 3.9F));
    std::array<float, motion_dimensions> feature{};
    for (int i = 0; i < motion_dimensions; ++i) feature[i] = brightness * parts[i / 3][i % 3];
    return feature;
}

void fit_influences(IndexedTexture& texture, std::span<const Influence> influences, std::span<const float> weights) {
    std::vector<InfluenceSum> sums(texture.entries.size());
    for (std::size_t i = 0; i < influences.size(); ++i) sums[texture.indices.cells[i]].add(influences[i], weights[i]);
    for (std::size_t i = 0; i < sums.size(); ++i) texture.entries[i].influence = sums[i].mean();
}

}  // namespace lambent::n64
