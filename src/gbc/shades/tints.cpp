#include "gbc/shades/tints.h"

#include <cmath>

namespace lambent::gbc {
namespace {

constexpr std::array<Rgb8, 4> classic_colors{
    {{0x22, 0x19, 0x20}, {0x59, 0x41, 0x56}, {0x77, 0x55, 0x7C}, {0xFF, 0xFF, 0xFF}}};
// Even steps of lightness, from a cool shadow to a warm light.
constexpr std::array<Rgb8, 4> standard_colors{
    {{0x18, 0x14, 0x28}, {0x5C, 0x3C, 0x64}, {0xC4, 0x74, 0x6C}, {0xFF, 0xDC, 0xA8}}};

// Even black keeps this much of its shading, or it would lose its shape.
constexpr float darkest_share = 0.4F;

float bright_luminance(const Subject& subject) {
    std::vector<float> luminances;
    for (const Surface& view : subject.views) {
        for (const Texel& texel : view.cells) {
            if (subject.is_lit(texel)) luminances.push_back(luminance(texel.albedo));
        }
    }
    if (luminances.empty()) return 0;
    const auto bright = luminances.begin() + static_cast<std::ptrdiff_t>(luminances.size() * 4 / 5);
    std::ranges::nth_element(luminances, bright);
    return *bright;
}

}  // namespace

Tints::Tints(const Placement& placement, const Ramp& ramp, const Project& project) : black_cosine_(ramp.cosine_of(0)) {
    const bool classic = project.light.look == Look::classic;
    lcd_ = project.gbc.lcd.value_or(classic ? Lcd::raw : Lcd::corrected);
    for (const Rgb8 color : project.gbc.colors.value_or(classic ? classic_colors : standard_colors)) {
        palettes_.push_back(nearest_color(to_linear(color), lcd_));
    }
    if (placement.subject().has_albedo && !classic) full_luminance_ = bright_luminance(placement.subject());
}

int Tints::unlit_shade(const Texel& texel, int /*tint*/) const {
    return static_cast<int>(std::lround(3 * linear_to_srgb(std::min(luminance(texel.albedo), 1.F))));
}

glm::vec4 Tints::response(const Texel& texel, int /*tint*/) const {
    if (full_luminance_ == 0) return {texel.normal, 0};
    const float share = std::clamp(std::sqrt(luminance(texel.albedo) / full_luminance_), darkest_share, 1.F);
    return {texel.normal * share, black_cosine_ * (1 - share)};
}

}  // namespace lambent::gbc
