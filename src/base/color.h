#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

#include "base/grid.h"

namespace lambent {

// An sRGB colour as files and screens hold it. Every floating-point colour in Lambent is linear.
struct Rgb8 {
    std::uint8_t r = 0, g = 0, b = 0;
    bool operator==(const Rgb8&) const = default;
};

using Picture = Grid<Rgb8>;

struct Film {
    std::vector<Picture> pictures;
    int centiseconds_each = 0;
};

float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

glm::vec3 to_linear(Rgb8 color);
// Clamps to 0..1.
Rgb8 to_rgb8(glm::vec3 linear);

float luminance(glm::vec3 linear);

}  // namespace lambent
