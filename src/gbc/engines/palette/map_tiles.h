#pragma once

#include "gbc/engines/shared/color/color_scene.h"

namespace lambent::gbc {

// A map as tiles and palettes. How often a tile is used, and where, has no effect on how it looks.
struct MapTiles {
    struct Use {
        int tile = 0;  // 0 is blank
        int palette = 0;
        int flips = 0;  // as in the attributes
    };
    Grid<Use> cells;
    std::vector<TilePixels> tiles;
    PaletteFit fit;
    // There was no room for tiles that differ only in relief.
    bool shares_relief = false;

    int color_number(int x, int y) const;
};

// Throws an Error if it takes more than so many tiles.
MapTiles fit_map(const ColorScene& scene, std::size_t most_tiles);

}  // namespace lambent::gbc
