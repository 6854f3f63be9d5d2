#include "gbc/lcd.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lambent::gbc {
namespace {

// The LCD's response is an S-curve. This form and these two constants were fitted to SameBoy's colour correction.
constexpr float response_exponent = 1.45F;
constexpr float blue_in_green = 0.2F;
constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

float displayed_channel(int level, Lcd lcd) {
    const float share = static_cast<float>(level) / 31;
    return srgb_to_linear(lcd == Lcd::raw ? share : std::pow(std::sin(share * quarter_turn), response_exponent));
}

}  // namespace

Rgb8 displayed(Color15 color, Lcd lcd) {
    glm::vec3 linear{displayed_channel(color & 31, lcd), displayed_channel(color >> 5 & 31, lcd),
                     displayed_channel(color >> 10 & 31, lcd)};
    if (lcd == Lcd::corrected) linear.g += blue_in_green * (linear.b - linear.g);
    return to_rgb8(linear);
}

glm::vec3 unmixed(glm::vec3 linear, Lcd lcd) {
    if (lcd == Lcd::corrected) linear.g = std::max(0.F, (linear.g - blue_in_green * linear.b) / (1 - blue_in_green));
    return linear;
}

int channel_level(float linear, Lcd lcd) {
    const float encoded = std::min(linear_to_srgb(std::max(linear, 0.F)), 1.F);
    const float share = lcd == Lcd::raw ? encoded : std::asin(std::pow(encoded, 1 / response_exponent)) / quarter_turn;
    return static_cast<int>(std::lround(31 * share));
}

Color15 nearest_color(glm::vec3 linear, Lcd lcd) {
    const glm::vec3 wanted = unmixed(linear, lcd);
    return channel_level(wanted.r, lcd) | channel_level(wanted.g, lcd) << 5 | channel_level(wanted.b, lcd) << 10;
}

}  // namespace lambent::gbc
