#pragma once

#include <functional>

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

// Each new texel is the mean of the area that it covers, in a picture that need never be held as a whole.
Surface resample(int from_width, int from_height, const std::function<Texel(int x, int y)>& texel_at, int width,
                 int height);
// The same for a surface. At its own size, it is returned as it is.
Surface resize(const Surface& surface, int width, int height);

}  // namespace lambent
