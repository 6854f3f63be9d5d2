#include "gbc/engines/lamp/cost.h"

#include <algorithm>

#include "gbc/engines/lamp/pictures.h"
#include "gbc/engines/lamp/tile_records.h"

namespace lambent::gbc::lamp {
namespace {

// Cycles, from profiles in mGBA. A drawn cell includes its mean wait for HBlank.
constexpr int each_frame = 3500, each_row = 1500, each_cell_in_reach = 230, each_moved_ring = 450,
              each_drawn_cell = 900, each_mask = 620;
constexpr int each_new_cell = 1700, each_shadow_cell = 650;

}  // namespace

int model_walk_cycles(const LampMap& map, const std::vector<bool>& is_plain) {
    constexpr int side = 48, stride = 2;
    const Room& room = map.rooms[0];
    const bool has_walls = std::ranges::any_of(room.cells.cells, [](MapCell held) { return held & cell::wall; });
    const int across = (2 * map.pool(map.light.radius).reach() + stride + 4) / 8,
              shadow_side = 2 * map.shadow_cells() + 1;
    MovingLamp lamp{room.start, map.light.radius};
    Grid<CellLight> before = map.light_on(room, {&lamp, 1});
    std::int64_t cycles = 0;
    for (int frame = 0; frame < 4 * side; frame += stride) {
        const glm::ivec2 from = lamp.place;
        lamp.place += stride * std::array<glm::ivec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[frame / side];
        cycles += stride * each_frame + across * (each_row + across * each_cell_in_reach);
        if (camera_on(room, from) / 8 != camera_on(room, lamp.place) / 8) cycles += window_columns * each_new_cell;
        if (has_walls && (from >> 3) != (lamp.place >> 3)) cycles += shadow_side * shadow_side * each_shadow_cell;
        Grid<CellLight> after = map.light_on(room, {&lamp, 1});
        for (std::size_t i = 0; i < after.cells.size(); ++i) {
            const CellLight was = before.cells[i], is = after.cells[i];
            if (was == is || room.cells.cells[i] & cell::animated) continue;
            const TileVariants& tile = map.lit.tiles[room.cells.cells[i] & cell::tile_bits];
            if (!tile.shows_rings && was.level >> 4 == is.level >> 4 && was.direction() == is.direction()) continue;
            if (is_plain[room.cells.cells[i] & cell::tile_bits]) {
                cycles +=
                    was.ring() == is.ring() && was.direction() == is.direction() ? each_moved_ring : each_drawn_cell;
            } else {
                cycles += each_drawn_cell + (tile.shows_rings && is.level > 0 ? each_mask : 0);
            }
        }
        before = std::move(after);
    }
    return static_cast<int>(cycles / (4 * side));
}

}  // namespace lambent::gbc::lamp
