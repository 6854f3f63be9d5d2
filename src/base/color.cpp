#include "base/color.h"

#include <algorithm>
#include <cmath>

namespace lambent {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

glm::vec3 to_linear(Rgb8 color) {
    return {srgb_to_linear(color.r / 255.F), srgb_to_linear(color.g / 255.F), srgb_to_linear(color.b / 255.F)};
}

Rgb8 to_rgb8(glm::vec3 linear) {
    const auto byte = [](float channel) {
        return static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(std::clamp(channel, 0.F, 1.F))));
    };
    return {byte(linear.r), byte(linear.g), byte(linear.b)};
}

float luminance(glm::vec3 linear) { return 0.2126F * linear.r + 0.7152F * linear.g + 0.0722F * linear.b; }

}  // namespace lambent
