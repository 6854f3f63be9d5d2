#pragma once

#include <optional>

#include "gbc/engines/shared/color/palette_fit.h"

namespace lambent::gbc {

// A colour as it was drawn, at the console's five bits, with its material. 0 is the background.
using Ink = std::uint32_t;
using TileInks = std::array<Ink, 64>;

TileInks inks_of(const Placement& placement, int view, Cell cell);

// Packs sets of inks into so many palettes of four. Gives each set's palette, or nothing if it finds no way.
std::optional<std::vector<int>> pack_inks(const std::vector<std::vector<Ink>>& sets, int palettes);

struct DrawnFit {
    PaletteFit fit;
    std::vector<TilePixels> pixels;  // by tile
};

// Fits tiles so that their drawing survives. If the palettes can hold the inks, no two inks share an entry, and
// relief gets the entries that are left. Otherwise colour still counts for more than relief.
DrawnFit fit_drawing(const std::vector<ColorTile>& tiles, std::span<const TileInks> inks, const Strips& strips,
                     bool has_empty_cells, Dither dither);

}  // namespace lambent::gbc
