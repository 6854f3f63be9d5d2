#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/surface.h"

namespace lambent {

// A tileset, and the rooms that are built from it. A tile is 8x8 pixels, and a cell is a place for one.
struct TileMap {
    static constexpr int tile_side = 8;
    static constexpr int most_cells = 256;  // of a room, each way

    // A light that stands in a room. Sizes are in pixels; what is not set is left to the project.
    struct Lamp {
        glm::ivec2 place{0};  // from the room's top left corner
        std::optional<int> radius;
        std::optional<int> height;
    };

    struct Room {
        std::string name;          // of its file, without the extension
        Grid<int> tiles;           // for each cell, an index into TileMap::tiles
        Grid<std::uint8_t> walls;  // for each cell, 1 if it casts shadows
        std::vector<Lamp> lamps;
        Grid<std::uint8_t> fronts;  // if not empty, 1 for each cell that is in front of sprites
    };

    // Wherever a room shows `tile`, it shows these in turn. No still cell has that index, even if it looks the same.
    struct Animation {
        struct Frame {
            int tile = 0;
            int milliseconds = 0;
        };
        int tile = 0;
        std::vector<Frame> frames;
    };

    // One tile of the artist's own tileset, which may cover several cells.
    struct Stamp {
        Grid<int> tiles;
        bool is_wall = false;
    };

    // All differ, but one may be the mirror image of another: the engine shares those. Layers are already composited,
    // and flips applied, normals included. Every texel is covered. Normals have x right, y up and z out of the screen.
    std::vector<Surface> tiles;
    std::vector<Material> materials;  // indexed by Texel::material
    std::vector<Room> rooms;          // one for each input
    std::vector<Animation> animations;
    // Every tile of the Tiled tilesets in their order, used or not, over the background colour. None for images.
    std::vector<Stamp> stamps;
};

// Its one view is only there to be placed on the screen.
inline Subject subject_of_rooms(TileMap map) {
    return {.views = {map.tiles[0]}, .materials = map.materials, .rooms = std::make_shared<TileMap>(std::move(map))};
}

}  // namespace lambent
