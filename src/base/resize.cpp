#include "base/resize.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace lambent {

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

Surface resize(const Surface& surface, int width, int height) {
    if (width == surface.width && height == surface.height) return surface;
    return resample(surface.width, surface.height, surface, width, height);
}

}  // namespace lambent
