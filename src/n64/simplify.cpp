#include "n64/simplify.h"

#include <meshoptimizer.h>

namespace lambent::n64 {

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
    if (count > 3 * budget) {
        // Loose pieces, seams and tangles stop edges from collapsing. Merging nearby points always works.
        count = meshopt_simplifySloppy(indices, &triangles[0].x, 3 * triangles.size(), positions, points.size(),
                                       sizeof(glm::vec3), 3 * budget, 1, &result.error);
    }
    result.triangles.resize(count / 3);
    result.error *= scale;
    return result;
}

}  // namespace lambent::n64
