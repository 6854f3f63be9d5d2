#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/grid.h"
#include "import/map/tiled_file.h"

namespace lambent::tiled {

// A "global tile id": a tile's number among all of a map's tilesets, with its flips in the top bits. 0 is no tile.
using Gid = std::uint32_t;

struct Chunk {
    glm::ivec2 corner{0};  // in the map's tiles
    Grid<Gid> gids;
};

// A tile layer's contents: one chunk, or any number if the map is infinite. Errors start with `name`.
std::vector<Chunk> read_chunks(const Node& layer, const std::string& name);

}  // namespace lambent::tiled
