// For an engine that keeps the whole background, and scrolls it: what it needs of its host, and what it offers.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "base/grid.h"
#include "base/report.h"
#include "gbc/assembly.h"

namespace lambent::gbc {

struct WholeMap {
    Label current_bank;  // a byte of high RAM, which must name the mapped bank at all times
    int map = first_map;
    bool low_tiles = false;  // as in lcdc::low_tiles
    Label paused;            // if set, a byte that is not 0 while the high RAM holds another engine's work
};

// Where things are in the settings that a host writes.
namespace map_setting {
constexpr int camera_x = 0, camera_y = 2, follows = 4, period = 5, lamps = 6;
constexpr int lamp_x = 0, lamp_y = 2, lamp_radius = 4, lamp_size = 5;
}  // namespace map_setting

// A cell of a room, as the console and games hold it: a tile's number, and these flags.
using MapCell = std::uint16_t;
namespace map_cell {
constexpr int tile_bits = 0x07FF;
constexpr int in_front = 0x0800;  // of sprites, for a TileSharer
constexpr int animated = 0x1000;  // so the number is an animation's
constexpr int wall = 0x2000;
constexpr int flip_x = 0x4000, flip_y = 0x8000, flips = flip_x | flip_y;
}  // namespace map_cell

struct MapOffer {
    struct Room {
        std::string name;
        Grid<MapCell> cells;
        glm::ivec2 start;  // the open place nearest to its middle, in pixels
    };

    Label settings;
    Label scroll;  // what SCX and SCY should be
    int lamps = 0;
    int radius = 0;  // the largest
    std::vector<Room> rooms;
    std::vector<Grid<MapCell>> stamps;  // the cells of each of the artist's own tiles
    std::vector<glm::vec3> ambients;    // of the presets, in linear light
    int walk_cycles = 0;                // in each frame, for one lamp that walks; modelled
    int vram_bytes = 0;

    void report_speed(Report& report) const;
};

}  // namespace lambent::gbc
