#include "gbc/engines/lamp/pool.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace lambent::gbc::lamp {
namespace {

// The share of the lamp's light on a flat floor at each ring: even steps to the eye, at night. More rings would be
// smoother, but each needs colours, and each cell that one crosses costs cycles.
constexpr std::array<float, rings> ring_brightness{0.04F, 0.18F, 0.41F, 0.7F};
// A cell shows one ring, so closer ones would break up. A small pool loses its inner rings instead.
constexpr float least_ring_spacing = 8, least_ring_radius = 4;
// A ring moves across a cell in steps of so many pixels. Steps of one are rounder, and redraw a sixth more cells.
constexpr int crossing_step = 2;
// All rings share their masks, which bend as one of this radius does.
constexpr float mask_radius = 24;
constexpr float middle_crossing = (crossings - 1) / 2.F;
constexpr int quadrant_angles = angles / 4;
constexpr float radians_an_angle = 2 * std::numbers::pi_v<float> / angles;

}  // namespace

std::uint8_t CellLight::level_of(int ring, int crossing) {
    return ring == 1 && crossing == 0 ? 0 : ring << 5 | (crossing >= crossings / 2) << 4 | crossing;
}

Polar::Polar(glm::ivec2 offset) : distance(static_cast<int>(std::lround(std::hypot(offset.x, offset.y)))) {
    const auto step = static_cast<int>(std::atan2(std::abs(offset.y), std::abs(offset.x)) / radians_an_angle);
    angle = std::min(step, quadrant_angles - 1) << 3 | (offset.x < 0 ? mirror_x : 0) | (offset.y < 0 ? mirror_y : 0);
}

Pool::Pool(int radius, int height) : lamp_{{0, 0, height}, static_cast<float>(radius)} {
    // Halves of pixels, as the middle crossing is.
    float at = static_cast<float>(radius) - 0.5F;
    for (const float brightness : ring_brightness) {
        for (; at >= least_ring_radius; --at) {
            const Light light = lamp_.at({at, 0});
            if (light.color.r * light.direction.z >= brightness) break;
        }
        if (at < least_ring_radius) break;
        radii_.push_back(at);
        at -= least_ring_spacing;
    }
    for (float distance = 0; !radii_.empty(); ++distance) {
        const auto nearest =
            std::ranges::min_element(radii_, {}, [&](float ring) { return std::abs(ring - distance); });
        const auto ring = static_cast<int>(nearest - radii_.begin());
        int crossing = static_cast<int>(*nearest - distance + middle_crossing);
        crossing -= crossing % crossing_step;
        // A corner of a cell is not worth drawing.
        crossing = crossing <= 1 ? 0 : crossing >= crossings - 2 ? crossings - 1 : crossing;
        const std::uint8_t level = CellLight::level_of(ring + 1, crossing);
        if (level == 0) break;
        levels_.push_back(level);
    }
}

int Pool::band_at(float distance) const {
    return static_cast<int>(std::ranges::count_if(radii_, [&](float ring) { return distance < ring; }));
}

CellLight Pool::light_at(glm::ivec2 offset, int shadow) const {
    const Polar polar(offset);
    if (polar.distance + shadow > reach()) return {};
    return {levels_[polar.distance + shadow], polar.angle};
}

RingMask ring_mask(int crossing, std::uint8_t angle) {
    const float radians = (static_cast<float>(angle >> 3 & (quadrant_angles - 1)) + 0.5F) * radians_an_angle;
    const glm::vec2 outwards(std::cos(radians) * (angle & mirror_x ? -1 : 1),
                             std::sin(radians) * (angle & mirror_y ? -1 : 1));
    const glm::vec2 middle = outwards * (mask_radius + middle_crossing - static_cast<float>(crossing));
    RingMask rows{};
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            const bool is_inside = glm::length(middle + glm::vec2(x, y) - 3.5F) < mask_radius;
            if (crossing == crossings - 1 || (crossing > 0 && is_inside)) rows[y] |= 0x80 >> x;
        }
    }
    return rows;
}

}  // namespace lambent::gbc::lamp
