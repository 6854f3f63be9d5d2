#pragma once

#include "gbc/color/color_scene.h"
#include "gbc/runtime/sole_runtime.h"

namespace lambent::gbc {

// Like the palette engine, but palettes are rewritten in each HBlank from a table of up to 256 lit colours.
BuiltEngine add_hicolor_engine(const SoleRuntime& runtime, const ColorScene& scene, const RasterClient& client,
                               const Progress& progress);

}  // namespace lambent::gbc
