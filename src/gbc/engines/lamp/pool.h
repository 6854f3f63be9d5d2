// The shape of a lamp's pool, cell by cell.
//
// A pool is drawn as rings, between which the light is even. A cell knows only the ring nearest to it, how far that
// ring has come across it, and the angle at which it lies from the lamp. Those two bytes choose its pixels, so a cell
// is drawn again only when they change.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "light/point_light.h"

namespace lambent::gbc::lamp {

constexpr int largest_radius = 72;
constexpr int rings = 4;       // numbered from 1, the outermost
constexpr int crossings = 12;  // 0 is a cell outside its ring, and the last is one inside it
constexpr int angles = 32;
constexpr int directions = 8;  // for which a tile's relief is stored

// In an angle's byte, these say that the cell is left of the lamp, or above it. The three bits below count from the x
// axis. In a cell of a map, the same bits flip its tile.
constexpr int mirror_x = 0x40, mirror_y = 0x80;

struct CellLight {
    // From the top bit: the ring (3), whether the cell is more than half inside it (1), and the crossing (4). More is
    // brighter, and 0 is unlit.
    std::uint8_t level = 0;
    std::uint8_t angle = 0;

    static std::uint8_t level_of(int ring, int crossing);
    int ring() const { return level >> 5; }
    bool is_inside() const { return level & 0x10; }
    int crossing() const { return level & 15; }
    int direction() const { return angle >> 5; }
    bool operator==(const CellLight&) const = default;
};

// Where the middle of a cell is from a lamp, with y down.
struct Polar {
    explicit Polar(glm::ivec2 offset);

    int distance;
    std::uint8_t angle;
};

class Pool {
public:
    Pool(int radius, int height);

    // A white one, over the origin.
    const PointLight& lamp() const { return lamp_; }
    // 0 for a pixel outside every ring, and `rings` for one inside them all.
    int band_at(float distance) const;
    // The level of a cell at each distance, up to the last that is lit.
    const std::vector<std::uint8_t>& levels() const { return levels_; }
    // How far from the lamp the middle of a lit cell can be.
    int reach() const { return static_cast<int>(levels_.size()) - 1; }
    // A shadow makes a cell look so many pixels farther away.
    CellLight light_at(glm::ivec2 offset, int shadow = 0) const;

private:
    PointLight lamp_;
    std::vector<float> radii_;  // of the rings that there is room for
    std::vector<std::uint8_t> levels_;
};

// The rows of a cell, with a bit set for each pixel inside the ring. Bit 7 is on the left.
using RingMask = std::array<std::uint8_t, 8>;
RingMask ring_mask(int crossing, std::uint8_t angle);

}  // namespace lambent::gbc::lamp
