#pragma once

#include "gbc_support/debugger.h"
#include "gbc_support/lamp_rig.h"

namespace lambent::test {

// The buttons that carry a lamp round a square, a pixel a frame.
int square_walk(int frame);

// Pool PSNR of the screen, with its colours taken as sRGB, against the formula on the tiles as they were drawn. It
// uses nothing of the engine's, and has the default light.
double pool_psnr_against_formula(const TileMap& drawn, std::span<const Screenshot> screens,
                                 std::span<const MapSettings> settings);

}  // namespace lambent::test
