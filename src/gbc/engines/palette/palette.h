#pragma once

#include "gbc/engines/palette/layer.h"

namespace lambent::gbc {

// The tiles stay still, and the console lights the 32 colours of the palettes.
BuiltEngine add_palette_engine(const Host& host, const ColorScene& scene,
                               const std::shared_ptr<const PaletteLayer>& layer);

}  // namespace lambent::gbc
