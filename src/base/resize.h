#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/surface.h"

namespace lambent {

// Averages texels by weight and coverage: albedo in linear light, normals renormalised, and the commonest material.
class TexelMean {
public:
    void add(const Texel& texel, float weight);
    // Gives the mean and starts afresh.
    Texel take();

private:
    struct Share {
        std::uint16_t material;
        float weight;
        glm::vec3 normal;
    };
    std::vector<Share> shares_;
    glm::vec3 albedo_{0};
    float occlusion_ = 0;
    float weight_ = 0;
};

inline void TexelMean::add(const Texel& texel, float weight) {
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

// Flattened, as other inner loops are: a glm vector that a call returns stalls on its way through memory.
template <class TexelAt>
[[gnu::flatten]] void resample_row(int from_width, int from_height, const TexelAt& texel_at, int y, Surface& resized) {
    // In units of 1 / (old size * new size), every edge is a whole number.
    const auto overlap = [](std::int64_t old_index, int old_size, std::int64_t new_index, int new_size) {
        return static_cast<float>(std::min((old_index + 1) * new_size, (new_index + 1) * old_size) -
                                  std::max(old_index * new_size, new_index * old_size));
    };
    const int width = resized.width, height = resized.height;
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
}

// Each new texel is the mean of the area that it covers, in a picture that need never be held as a whole.
template <class TexelAt>
Surface resample(int from_width, int from_height, const TexelAt& texel_at, int width, int height) {
    Surface resized(width, height);
    tbb::parallel_for(0, height, [&](int y) { resample_row(from_width, from_height, texel_at, y, resized); });
    return resized;
}

// The same for a surface. At its own size, it is returned as it is.
Surface resize(const Surface& surface, int width, int height);

}  // namespace lambent
