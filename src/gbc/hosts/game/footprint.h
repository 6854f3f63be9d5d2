#pragma once

#include "base/claim.h"
#include "gbc/hosts/game/library.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// What an object takes from a game and offers to it, noted while its code is written.
struct Footprint {
    struct Constant {
        std::string name;  // in capitals, without the object's
        int value;
        std::string meaning;
    };
    struct Sprite {
        int y, x, tile, attributes;  // from the image's top left corner
    };

    std::vector<Claim> claims;
    std::vector<Constant> constants;
    std::vector<Sprite> sprites;
    std::vector<Offer> offers;
    std::vector<Service> services;  // in bank 0: `init`, and a way to each offer
    std::vector<Label> tables;      // that the game may read
    int vblank_blocks = 0;          // of DMA, in `present`
    bool starts_with_lcd_off = false;

    // A raster engine's handler, if it has an entry. It needs double speed.
    LineHandler handler;
};

}  // namespace lambent::gbc
