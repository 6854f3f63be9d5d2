#pragma once

#include "gbc/engines/shared/color/color_scene.h"

namespace lambent::gbc {

// Like the palette engine, but palettes are rewritten in each HBlank from a table of up to 256 lit colours.
BuiltEngine add_hicolor_engine(const Host& host, const ColorScene& scene, const Progress& progress);

}  // namespace lambent::gbc
