#pragma once

#include "gbc/engines/shared/color/subpalette.h"

namespace lambent::gbc {

// Finds palettes that last the whole picture, and returns each tile's. A tile is given as the palette that it would
// have by itself. The search goes on from the `palettes` that there are. With empty cells, palette 0 has the
// background.
std::vector<int> search_palettes(std::span<const Subpalette> tiles, std::vector<Subpalette>& palettes,
                                 bool has_empty_cells, int trials);

}  // namespace lambent::gbc
