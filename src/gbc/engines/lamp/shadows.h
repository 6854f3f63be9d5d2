// Shadows, a cell at a time. Darkness spreads outwards from the lamp's cell: each cell takes a mix of its two
// neighbours towards the lamp, and a wall passes on full darkness. A wall is lit if an open cell before it is.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>

#include "base/grid.h"

namespace lambent::gbc::lamp {

// The darkness that a cell passes on, from 0 up.
namespace darkness {
constexpr int lights_walls = 0x90;  // less than this on an open cell lights the wall behind it
constexpr int full = 0xD0;          // from here on a cell is unlit. Less makes shadows wider and harder.
constexpr int lit_wall = 0xFD, dim_wall = 0xFE, total = 0xFF;
}  // namespace darkness

// How many pixels farther from the lamp a cell looks.
constexpr int dim_wall_shadow = 8, total_shadow = 0x7F;

// Of a cell this far from the lamp's, along each axis: the quarters of its darkness that come from its diagonal
// neighbour. The rest comes from its neighbour along the longer axis.
int diagonal_quarters(int across, int down);

// The shadow on each cell up to `cells` from the lamp's, which is in the middle. `is_wall` takes offsets from there.
Grid<std::uint8_t> cast_shadows(int cells, const std::function<bool(glm::ivec2)>& is_wall);

}  // namespace lambent::gbc::lamp
