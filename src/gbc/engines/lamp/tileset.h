#pragma once

#include <array>
#include <vector>

#include "base/tile_map.h"

namespace lambent::gbc::lamp {

constexpr int tile_pixels = 64;
constexpr int most_tiles = 1024;

// One of the tileset's tiles, perhaps flipped.
struct PlacedTile {
    int tile = 0;
    int flips = 0;  // mirror_x and mirror_y
};

// A map's tiles, with mirror images shared. Their order and their weights do not depend on the rooms, so that rooms
// which were compiled apart from the same tiles look alike.
struct Tileset {
    struct Tile {
        std::array<Texel, tile_pixels> texels;
        std::array<bool, tile_pixels> is_smooth;  // like the pixels around it, so that a seam there would show
        bool shows_rings = false;  // whether it is plain enough to need them; on the others, texture hides the steps
        bool is_used = false;      // by a room, or an animation
        float weight = 1;          // for the choice of colours

        // Whether it is one colour all over, as a floor is.
        bool is_ground() const;
    };

    // Throws an Error that names the rarest tiles if there are too many.
    explicit Tileset(const TileMap& map);

    std::vector<Tile> tiles;
    std::vector<PlacedTile> placed;  // for each of the map's own tiles
};

}  // namespace lambent::gbc::lamp
