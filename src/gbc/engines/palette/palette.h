#pragma once

#include "gbc/engines/shared/color/color_scene.h"
#include "project/gbc_options.h"

namespace lambent::gbc {

// The tiles stay still, and the console lights the 32 colours of the palettes.
BuiltEngine add_palette_engine(const Host& host, const ColorScene& scene, Layer kind, const Progress& progress);

}  // namespace lambent::gbc
