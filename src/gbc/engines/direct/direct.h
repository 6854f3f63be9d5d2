#pragma once

#include "gbc/engines/shared/shades/shade_engine.h"

namespace lambent::gbc {

// nukep's algorithm: each pixel has its own normal, and is lit by sums of logarithms.
ShadeEngine add_direct_engine(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes);

}  // namespace lambent::gbc
