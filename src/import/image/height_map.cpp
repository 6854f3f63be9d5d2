#include "import/image/height_map.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/glm.hpp>

namespace lambent {
namespace {

// Rightwards and upwards. A transparent neighbour has no height, so an outline makes no cliff.
glm::vec2 slope_at(const Image& heights, int x, int y) {
    const auto solid = [&](int column, int row) {
        return column >= 0 && row >= 0 && column < heights.width && row < heights.height &&
               heights(column, row).a >= 0.5F;
    };
    const auto height = [&](int column, int row) {
        const glm::vec4 pixel = heights(column, row);
        return (pixel.r + pixel.g + pixel.b) / 3;
    };
    const auto along = [&](int dx, int dy) {
        const int ahead = solid(x + dx, y + dy), behind = solid(x - dx, y - dy);
        return (height(x + ahead * dx, y + ahead * dy) - height(x - behind * dx, y - behind * dy)) /
               std::max(ahead + behind, 1);
    };
    return solid(x, y) ? glm::vec2(along(1, 0), along(0, -1)) : glm::vec2(0);
}

}  // namespace

Image normals_from_heights(const Image& heights, float depth) {
    Image normals{heights.width, heights.height};
    auto& cells = normals.pixels.emplace<Image::Words16>(static_cast<std::size_t>(heights.width) * heights.height);
    tbb::parallel_for(0, heights.height, [&](int y) {
        for (int x = 0; x < heights.width; ++x) {
            const glm::vec2 slope = glm::clamp(depth * slope_at(heights, x, y), -1e6F, 1e6F);
            const glm::vec3 normal = glm::normalize(glm::vec3(-slope, 1));
            const glm::vec4 stored(0.5F * normal + 0.5F, std::clamp(heights(x, y).a, 0.F, 1.F));
            cells[y * heights.width + x] = 65535.F * stored + 0.5F;
        }
    });
    return normals;
}

float natural_depth(const Image& heights) {
    constexpr double natural_slope = 0.7;  // the tangent of 35 degrees
    constexpr int most_rows = 512;         // that are sampled
                                           // Steeper slopes weigh more, which keeps flat ground from counting.
    double sum = 0;
    double weight = 0;
    for (int y = 0; y < heights.height; y += 1 + heights.height / most_rows) {
        for (int x = 0; x < heights.width; ++x) {
            const double slope = glm::length(glm::dvec2(slope_at(heights, x, y)));
            sum += slope * std::sqrt(slope);
            weight += std::sqrt(slope);
        }
    }
    return sum > 1e-9 ? static_cast<float>(std::min(natural_slope * weight / sum, 1e6)) : 1;
}

}  // namespace lambent
