#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <vector>

#include "base/image.h"

namespace lambent {

enum class Wrap { repeat, clamp, mirror };

struct Sampler {
    std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
    bool blocky = false;  // enlarged without blending, as pixel art is
};

// A linear colour and alpha, each from 0 to 1, as a pixel of an 8-bit image. It is quick, and may be one level low.
glm::u8vec4 to_srgb_bytes(glm::vec4 linear);

// An image and its ever smaller copies, for sampling without aliasing.
class Texture {
public:
    // A colour is averaged and returned in linear light; data is used as stored.
    enum class Content { color, data };

    Texture(Image image, Content content);

    const Image& image() const { return levels_[0]; }
    // The mean over a square of side `footprint` about `uv`, where (0, 0) is the top left and (1, 1) the bottom right.
    glm::vec4 sample(glm::vec2 uv, float footprint = 0, const Sampler& sampler = {}) const;

    // The same as sample(uv, 0, sampler).a, for less.
    float alpha_at(glm::vec2 uv, const Sampler& sampler) const;

private:
    template <class Use>
    auto with_reader(const Image& level, const Use& use) const;
    Image halved(const Image& level) const;

    Content content_;
    float side_;  // of a square with as many pixels
    const float* linear_ = linear_of_srgb_bytes().data();
    std::vector<Image> levels_;
};

}  // namespace lambent
