#include "base/resize.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace lambent {

void TexelMean::add(const Texel& texel, float weight) {
    weight_ += weight;
    const float covered = weight * texel.coverage;
    if (covered <= 0) return;
    albedo_ += covered * texel.albedo;
    occlusion_ += covered * texel.occlusion;
    auto share = std::ranges::find(shares_, texel.material, &Share::material);
    if (share == shares_.end()) share = shares_.insert(share, {texel.material, 0, glm::vec3(0)});
    share->weight += covered;
    share->normal += covered * texel.normal;
}

Texel TexelMean::take() {
    Texel mean;
    if (!shares_.empty()) {
        float covered = 0;
        glm::vec3 normal(0);
        for (const Share& share : shares_) {
            covered += share.weight;
            normal += share.normal;
        }
        if (glm::length(normal) > 1e-6F * covered) mean.normal = glm::normalize(normal);
        mean.albedo = albedo_ / covered;
        mean.occlusion = occlusion_ / covered;
        mean.coverage = std::min(covered / weight_, 1.F);
        mean.material = std::ranges::max(shares_, {}, &Share::weight).material;
    }
    shares_.clear();
    albedo_ = glm::vec3(0);
    occlusion_ = weight_ = 0;
    return mean;
}

Surface resample(int from_width, int from_height, const std::function<Texel(int, int)>& texel_at, int width,
                 int height) {
    // In units of 1 / (old size * new size), every edge is a whole number.
    const auto overlap = [](std::int64_t old_index, int old_size, std::int64_t new_index, int new_size) {
        return static_cast<float>(std::min((old_index + 1) * new_size, (new_index + 1) * old_size) -
                                  std::max(old_index * new_size, new_index * old_size));
    };
    Surface resized(width, height);
    tbb::parallel_for(0, height, [&](int y) {
        TexelMean mean;
        for (int x = 0; x < width; ++x) {
            for (int row = y * from_height / height; row * height < (y + 1) * from_height; ++row) {
                const float tall = overlap(row, from_height, y, height);
                for (int column = x * from_width / width; column * width < (x + 1) * from_width; ++column) {
                    mean.add(texel_at(column, row), tall * overlap(column, from_width, x, width));
                }
            }
            resized(x, y) = mean.take();
        }
    });
    return resized;
}

Surface resize(const Surface& surface, int width, int height) {
    if (width == surface.width && height == surface.height) return surface;
    return resample(surface.width, surface.height, std::cref(surface), width, height);
}

}  // namespace lambent
