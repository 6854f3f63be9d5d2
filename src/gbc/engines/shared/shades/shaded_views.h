#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>
#include <vector>

#include "gbc/engines/shared/shades/ramp.h"
#include "gbc/engines/shared/shades/tints.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// A tile row's two bytes: the low plane, then the high one in the upper byte. Bit 7 is the leftmost pixel.
using Planes = std::uint16_t;

constexpr int pixel_bit(int x) { return 0x80 >> x; }
constexpr Planes planes_of(int shade, int x) { return ((shade & 1) | (shade & 2) << 7) * pixel_bit(x); }
constexpr int shade_in(Planes planes, int x) { return (planes >> (7 - x) & 1) | (planes >> (14 - x) & 2); }

// Eight pixels of a tile.
struct ShadeRow {
    // A lit pixel's shade follows x * light.x + y * light.y + z * light.z + w. Without albedo, that is N.L.
    std::array<std::array<float, 8>, 4> responses{};  // by axis, then by pixel
    std::array<std::int8_t, 8> glosses{};             // of the lit pixels
    Planes fixed = 0;                                 // the pixels that are not lit
    std::uint8_t lit = 0;
    std::uint8_t phase : 7 = 0;
    bool curved : 1 = false;  // so not as the responses alone say

    glm::vec4 response(int x) const { return {responses[0][x], responses[1][x], responses[2][x], responses[3][x]}; }
    // The same row under a light, in floating point.
    Planes exact(glm::vec3 light, int azimuth, const Ramp& ramp, const Curves& curves) const;
};

// What the four-shade engines draw: each view's tiles, in the order in which the console makes them.
class ShadedViews {
public:
    ShadedViews(const Placement& placement, const Ramp& ramp, const Curves& curves, const Tints& tints, Video video);

    const Ramp& ramp() const { return ramp_; }
    const Curves& curves() const { return curves_; }
    const Layout& layout() const { return *layout_; }
    int views() const { return static_cast<int>(rows_.size()); }
    // Rows are pushed, so they run from the last row of the last tile to the first of the first.
    const std::vector<ShadeRow>& rows(int view) const { return rows_[view]; }

    // The screen that shows these planes, one for each of a view's rows.
    Grid<Color15> picture(int view, const std::vector<Planes>& planes, std::span<const Color15> palettes) const;

private:
    Ramp ramp_;
    Curves curves_;
    std::optional<Layout> layout_;
    std::vector<std::vector<ShadeRow>> rows_;
};

}  // namespace lambent::gbc
