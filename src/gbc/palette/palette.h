#pragma once

#include "gbc/color/color_scene.h"

namespace lambent::gbc {

// The tiles stay still, and the console lights the 32 colours of the palettes.
BuiltEngine add_palette_engine(const Runtime& runtime, const ColorScene& scene, Layer kind, const Progress& progress);

}  // namespace lambent::gbc
