#pragma once

#include "base/tile_map.h"

namespace lambent::test {

struct MadeMapOptions {
    std::vector<glm::ivec2> rooms{{40, 30}};  // their sizes, in cells
    float wall_share = 0;
    int fixed_lamps = 0;
    bool is_animated = false;
    unsigned seed = 1;
};

// Rooms of plain floor, floor with a pebble, rough stone, and their mirror images. Tile 0 is the plain floor.
TileMap made_map(const MadeMapOptions& options);

}  // namespace lambent::test
