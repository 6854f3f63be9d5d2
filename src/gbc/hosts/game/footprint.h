#pragma once

#include "base/claim.h"
#include "gbc/hosts/game/library.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// What an object takes from a game and offers to it, noted while its code is written.
struct Footprint {
    struct Sprite {
        int y, x, tile, attributes;  // from the image's top left corner
    };

    std::vector<Claim> claims;
    std::vector<OfferedConstant> constants;
    std::vector<OfferedArray> arrays;
    std::vector<Sprite> sprites;
    std::vector<Offer> offers;
    std::vector<Service> services;  // in bank 0: `init`, and a way to each offer
    std::vector<Label> tables;      // that the game may read
    int vblank_blocks = 0;          // of DMA, in `present`
    bool starts_with_lcd_off = false;

    // What another object cannot have while this one runs. Shared RAM is counted in units, to fit a byte.
    static constexpr int ram_unit = 32;
    TileRun first_tiles;
    std::optional<std::pair<int, int>> ram_units;
    Routine save_cells, restore_cells;  // of the game's map, if it covers any

    // A raster engine's handler, if it has an entry. It needs double speed.
    LineHandler handler;
};

}  // namespace lambent::gbc
