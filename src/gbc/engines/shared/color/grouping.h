#pragma once

#include "gbc/engines/shared/color/subpalette.h"

namespace lambent::gbc {

// The colours that some lines of a tile would have if they shared with no others.
Subpalette own_palette(const ColorTile& tile, int first_line, int end_line, bool always_background);

// A first guess at each tile's palette, found by joining the tiles that lose least by sharing one.
// If the strips change, each row of tiles is grouped by itself. Wherever cells are empty, palette 0 has the background.
std::vector<int> group_tiles(std::span<const ColorTile> tiles, const Strips& strips, bool has_empty_cells,
                             bool always_background);

}  // namespace lambent::gbc
