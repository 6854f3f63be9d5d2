#pragma once

#include <span>

#include "n64/page.h"

namespace lambent::n64 {

// How many samples a texel has, each way.
constexpr int tile_samples = 3;

// Chooses 16 entries and the indices of every level, so that what the RDP's filter makes of them is nearest to the
// material, by least squares. `levels` sample the material on square grids, each from its first texel's centre on.
// An entry's normal is a mean, and is shorter than 1 where the surface is rough.
IndexedTexture fit_tile(std::span<const Grid<Texel>> levels);

}  // namespace lambent::n64
