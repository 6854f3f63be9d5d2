#include "n64/simplify.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <glm/geometric.hpp>

namespace lambent::n64 {
namespace {

void keep_largest(std::vector<glm::uvec3>& triangles, std::span<const glm::vec3> points, std::size_t count) {
    std::ranges::stable_sort(triangles, std::greater(), [&](glm::uvec3 t) {
        return glm::length(glm::cross(points[t.y] - points[t.x], points[t.z] - points[t.x]));
    });
    triangles.resize(count);
}

}  // namespace

Simplified simplify(std::span<const glm::vec3> points, std::span<const glm::uvec3> triangles, std::size_t budget) {
    Simplified result{{triangles.begin(), triangles.end()}};
    if (triangles.size() <= budget) return result;
    const float* positions = &points[0].x;
    const float scale = meshopt_simplifyScale(positions, points.size(), sizeof(glm::vec3));
    // Past this share of the model's size, collapsing edges around locked points does more harm than merging does.
    constexpr float most_error = 0.05F;

    unsigned* indices = &result.triangles[0].x;
    std::size_t count = meshopt_simplify(indices, indices, 3 * triangles.size(), positions, points.size(),
                                         sizeof(glm::vec3), 3 * budget, most_error, 0, &result.error);
    result.triangles.resize(count / 3);
    if (result.triangles.size() > budget) {
        // Loose pieces, seams and tangles stop edges from collapsing. Merging nearby points gets past them.
        Simplified merged{{triangles.begin(), triangles.end()}};
        count = meshopt_simplifySloppy(&merged.triangles[0].x, &triangles[0].x, 3 * triangles.size(), positions,
                                       points.size(), sizeof(glm::vec3), 3 * budget, 1, &merged.error);
        merged.triangles.resize(count / 3);
        if (merged.triangles.size() > budget / 4) result = std::move(merged);
    }
    if (result.triangles.size() > budget) keep_largest(result.triangles, points, budget);
    result.error *= scale;
    return result;
}

}  // namespace lambent::n64
