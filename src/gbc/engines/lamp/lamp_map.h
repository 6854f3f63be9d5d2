#pragma once

#include "base/color.h"
#include "gbc/engines/lamp/variants.h"
#include "gbc/hosts/whole_map.h"
#include "gbc/lcd.h"
#include "project/project.h"

namespace lambent::gbc::lamp {

namespace cell = map_cell;
static_assert(cell::flip_x == mirror_x << 8 && cell::flip_y == mirror_y << 8);

constexpr int most_moving_lamps = 4;

struct Room {
    std::string name;
    Grid<MapCell> cells;
    Grid<CellLight> fixed_light;  // empty if it has no fixed lamps
    std::vector<PointLight> fixed_lamps;
    glm::ivec2 start{0};  // the open place nearest to its middle, in pixels

    bool is_wall(glm::ivec2 place) const {
        return cells.contains(place.x, place.y) && cells(place.x, place.y) & cell::wall;
    }
};

struct TileAnimation {
    struct Frame {
        MapCell cell = 0;
        int frames = 0;  // of the screen
    };
    std::vector<Frame> frames;
};

// Places are in pixels from the room's top left corner. A radius of 0 is no lamp.
struct MovingLamp {
    glm::ivec2 place{0};
    int radius = 0;
};

// Rooms and their tileset, compiled for the lamp engine.
struct LampMap {
    // Throws an Error if the map is past a limit.
    LampMap(TileMap drawn, const Project& project, int palettes, const Progress& progress);

    LampLight light;
    Lcd lcd;
    int moving_lamps;
    Tileset tileset;
    LitTileset lit;  // has one more tile, which is blank, for the screen beyond a small room
    std::vector<Room> rooms;
    std::vector<TileAnimation> animations;
    std::vector<Grid<MapCell>> stamps;

    int palettes() const { return static_cast<int>(lit.night_colors.size()) / 4; }
    MapCell blank() const { return lit.tiles.size() - 1; }
    Pool pool(int radius) const { return {radius, light.height}; }
    // How many cells from its own a moving lamp can light.
    int shadow_cells() const { return cells_lit_by(pool(light.radius)); }
    // Each cell takes the brightest of the room's fixed light and these lamps.
    Grid<CellLight> light_on(const Room& room, std::span<const MovingLamp> lamps) const;

private:
    static int cells_lit_by(const Pool& pool) { return (pool.reach() + 4) / 8; }
    static void add_pool(const Room& room, const Pool& pool, glm::ivec2 place, glm::ivec2 shadows_from,
                         Grid<CellLight>& lights);
    Room compile_room(const TileMap::Room& drawn, std::span<const MapCell> cells) const;
};

}  // namespace lambent::gbc::lamp
