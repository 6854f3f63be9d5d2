#pragma once

#include "gbc/shades/shade_engine.h"

namespace lambent::gbc {

// nukep's algorithm: each pixel has its own normal, and is lit by sums of logarithms.
ShadeEngine add_direct_engine(const Runtime& runtime, const Stage& stage, const LookPalettes& palettes);

}  // namespace lambent::gbc
