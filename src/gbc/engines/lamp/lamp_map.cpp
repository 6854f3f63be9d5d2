#include "gbc/engines/lamp/lamp_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "gbc/engines/lamp/shadows.h"
#include "gbc/hardware.h"

namespace lambent::gbc::lamp {
namespace {

// One is always left, for a window or a font, so the viewer shows what a game will.
constexpr int most_map_palettes = 7;
constexpr std::size_t most_rooms = 255, most_animations = 64, most_animation_frames = 250;

LampLight light_of(const Project& project) {
    LampLight light;
    light.radius = project.gbc.radius.value_or(light.radius);
    light.height = project.gbc.lamp_height.value_or(light.height);
    if (project.light.color) light.color = lamp_strength * *project.light.color;
    light.ambient = project.light.ambient.value_or(light.ambient);
    return light;
}

// Tiles that no room shows go, unless a game may build with them.
TileMap without_spare_tiles(TileMap map) {
    std::vector<int> renumbered(map.tiles.size(), -1);
    std::vector<Surface> kept;
    const auto keep = [&](int& tile) {
        if (renumbered[tile] < 0) {
            renumbered[tile] = static_cast<int>(kept.size());
            kept.push_back(std::move(map.tiles[tile]));
        }
        tile = renumbered[tile];
    };
    for (TileMap::Room& room : map.rooms) std::ranges::for_each(room.tiles.cells, keep);
    std::erase_if(map.animations, [&](const TileMap::Animation& animation) { return renumbered[animation.tile] < 0; });
    for (TileMap::Animation& animation : map.animations) {
        keep(animation.tile);
        for (auto& frame : animation.frames) keep(frame.tile);
    }
    map.tiles = std::move(kept);
    map.stamps.clear();
    return map;
}

Tileset tileset_of(TileMap& map, const Project& project) {
    if (!project.gbc.keeps_spare_tiles.value_or(project.target != lambent::Target::gbc_rom))
        map = without_spare_tiles(std::move(map));
    std::size_t frames = 0;
    for (const TileMap::Animation& animation : map.animations) frames += animation.frames.size();
    if (map.animations.size() > most_animations || frames > most_animation_frames) {
        throw Error(fmt::format("it has {} animated 8x8 tiles with {} frames in all, and the limits are {} and {}",
                                map.animations.size(), frames, most_animations, most_animation_frames),
                    "animate fewer tiles, or give them fewer frames");
    }
    if (map.rooms.size() > most_rooms) {
        throw Error(fmt::format("it has {} rooms, and the limit is {}", map.rooms.size(), most_rooms),
                    "export them in several sets");
    }
    return Tileset(map);
}

// The darkest colour that an unlit tile has, all over.
TileVariants blank_tile(const LitTileset& lit) {
    const auto darkest = [&](Variant TileVariants::*variant, std::span<const Reflectance> colors) {
        int best = -1;
        for (const TileVariants& tile : lit.tiles) {
            for (const int pixel : (tile.*variant).pixels) {
                const int color = 4 * (tile.*variant).palette + pixel;
                if (best < 0 || luminance(colors[color].ambient) < luminance(colors[best].ambient)) best = color;
            }
        }
        Variant plain{best / 4};
        plain.pixels.fill(best % 4);
        return plain;
    };
    TileVariants blank{false, darkest(&TileVariants::unlit, lit.night_colors),
                       darkest(&TileVariants::by_day, lit.day_colors)};
    for (auto& ring : blank.lit) ring.fill({blank.unlit, blank.unlit});
    return blank;
}

// The open cell nearest to this one, or else this one. It looks no more than `most` cells away.
glm::ivec2 nearest_open_cell(const Room& room, glm::ivec2 from, int most) {
    glm::ivec2 best = from;
    int least = most * most + 1;
    for (int y = std::max(from.y - most, 0); y <= std::min(from.y + most, room.cells.height - 1); ++y) {
        for (int x = std::max(from.x - most, 0); x <= std::min(from.x + most, room.cells.width - 1); ++x) {
            // Of two as near, the lower wins: a wall's face looks down the screen.
            const int distance = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y);
            if (distance > least || room.is_wall({x, y})) continue;
            best = {x, y};
            least = distance;
        }
    }
    return best;
}

}  // namespace

LampMap::LampMap(TileMap drawn, const Project& project, int palettes, const Progress& progress)
    : light(light_of(project)),
      lcd(project.gbc.lcd.value_or(Lcd::corrected)),
      moving_lamps(project.gbc.moving_lamps.value_or(most_moving_lamps)),
      tileset(tileset_of(drawn, project)),
      lit(light_tileset(tileset, light, std::min(palettes, most_map_palettes), progress)) {
    lit.tiles.push_back(blank_tile(lit));
    std::vector<MapCell> cells;
    for (const PlacedTile& placed : tileset.placed) cells.push_back(placed.tile | placed.flips << 8);
    for (const TileMap::Animation& animation : drawn.animations) {
        TileAnimation& compiled = animations.emplace_back();
        for (const auto& [tile, milliseconds] : animation.frames) {
            const auto frames = static_cast<int>(std::lround(milliseconds * refresh_rate / 1000));
            // A frame's time is one byte, so a longer one is shown again.
            for (int left = std::max(frames, 1); left > 0; left -= 255)
                compiled.frames.push_back({cells[tile], std::min(left, 255)});
        }
    }
    for (std::size_t i = 0; i < animations.size(); ++i) cells[drawn.animations[i].tile] = cell::animated | i;
    for (const TileMap::Room& room : drawn.rooms) rooms.push_back(compile_room(room, cells));
    for (const TileMap::Stamp& stamp : drawn.stamps) {
        Grid<MapCell>& compiled = stamps.emplace_back(stamp.tiles.width, stamp.tiles.height);
        std::ranges::transform(stamp.tiles.cells, compiled.cells.begin(),
                               [&](int tile) { return cells[tile] | (stamp.is_wall ? cell::wall : 0); });
    }
}

Room LampMap::compile_room(const TileMap::Room& drawn, std::span<const MapCell> cells) const {
    const int width = drawn.tiles.width, height = drawn.tiles.height;
    Room room{drawn.name, {width, height}};
    for (int i = 0; i < width * height; ++i) {
        room.cells.cells[i] =
            cells[drawn.tiles.cells[i]] | (!drawn.walls.cells.empty() && drawn.walls.cells[i] ? cell::wall : 0);
        if (!drawn.fronts.cells.empty() && drawn.fronts.cells[i]) room.cells.cells[i] |= cell::in_front;
    }
    const glm::ivec2 middle(4 * width, 4 * height), open = nearest_open_cell(room, middle / 8, std::max(width, height));
    room.start = open == middle / 8 ? middle : 8 * open + 4;

    if (!drawn.lamps.empty()) room.fixed_light = {width, height};
    for (const TileMap::Lamp& lamp : drawn.lamps) {
        const int radius = lamp.radius.value_or(light.radius);
        if (radius > largest_radius) {
            throw Error(fmt::format("the lamp at {},{} in {} has a radius of {}, and the limit is {}", lamp.place.x,
                                    lamp.place.y, room.name, radius, largest_radius),
                        "make it smaller, or use several");
        }
        const Pool fixed(radius, lamp.height.value_or(light.height));
        // A torch on a wall shines from the floor before it.
        constexpr int deepest_in_wall = 3;
        add_pool(room, fixed, lamp.place, nearest_open_cell(room, lamp.place >> 3, deepest_in_wall), room.fixed_light);
        room.fixed_lamps.push_back({{lamp.place.x, -lamp.place.y, fixed.lamp().place.z}, fixed.lamp().radius});
    }
    return room;
}

void LampMap::add_pool(const Room& room, const Pool& pool, glm::ivec2 place, glm::ivec2 shadows_from,
                       Grid<CellLight>& lights) {
    const glm::ivec2 moved = glm::abs((place >> 3) - shadows_from);
    const int cells = cells_lit_by(pool) + std::max(moved.x, moved.y);
    const bool is_within = room.cells.contains(shadows_from.x, shadows_from.y);
    const Grid<std::uint8_t> shadows =
        cast_shadows(cells, [&](glm::ivec2 offset) { return is_within && room.is_wall(shadows_from + offset); });
    for (int y = 0; y < shadows.height; ++y) {
        for (int x = 0; x < shadows.width; ++x) {
            const glm::ivec2 at = shadows_from + glm::ivec2(x, y) - cells;
            if (!lights.contains(at.x, at.y)) continue;
            const CellLight light = pool.light_at(8 * at + 4 - place, shadows(x, y));
            if (light.level > 0 && light.level >= lights(at.x, at.y).level) lights(at.x, at.y) = light;
        }
    }
}

Grid<CellLight> LampMap::light_on(const Room& room, std::span<const MovingLamp> lamps) const {
    Grid<CellLight> lights =
        room.fixed_light.cells.empty() ? Grid<CellLight>(room.cells.width, room.cells.height) : room.fixed_light;
    for (const auto& [place, radius] : lamps) {
        if (radius > 0) add_pool(room, pool(std::min(radius, light.radius)), place, place >> 3, lights);
    }
    return lights;
}

}  // namespace lambent::gbc::lamp
