#include <fmt/core.h>

#include "gbc/engines/palette/tiled_map.h"
#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/hosts/game/game_layers.h"
#include "gbc/hosts/game/tile_runs.h"

namespace lambent::gbc {
namespace {

constexpr int tiles_of_both_banks = 512;

class GameMap : public TiledMap {
public:
    GameMap(const GameHost& host, const ColorScene& scene)
        : TiledMap(scene, tiles_of_both_banks),
          host_(host),
          runs_(assign_many_tiles(*host.game, static_cast<int>(tiles_.size()))) {
        const Surface& image = scene.placement->subject().views[0];
        const int columns = (image.width + 7) / 8, rows = (image.height + 7) / 8;
        const Cell corner = host.image_corner();
        planes_.fill({columns, rows});
        for (int i = 0; i < columns * rows; ++i) {
            const auto [tile, palette] = cells_(corner.column + i % columns, corner.row + i / columns);
            const bool second = tile >= runs_[0].count;
            planes_[0].cells[i] = runs_[second].first + tile - second * runs_[0].count;
            planes_[1].cells[i] = host.allowed.first_palette + palette + runs_[second].bank * attribute_bank;
        }

        Footprint& footprint = *host.footprint;
        footprint.starts_with_lcd_off = true;
        for (const TileRun& run : runs_) std::ranges::copy(run.claims(), std::back_inserter(footprint.claims));
        // Objects may stand on it, so their claims are worded differently.
        for (const auto& [first, to, length] : stretches()) {
            footprint.claims.push_back(
                {fmt::format("map ${:X}'s row {}, behind any objects, columns", host.game->map, to.row), to.column,
                 to.column + length - 1});
        }
        for (const int plane : {0, 1}) {
            const Label table = host.program->add_data(plane ? "lambent_attributes" : "lambent_cells", Region::romx,
                                                       planes_[plane].cells);
            footprint.tables.push_back(tables_[plane] = table);
        }
    }

    void write_start(Code& code) const override {
        std::span<const TilePixels> tiles = tiles_;
        for (const TileRun& run : runs_) {
            store_high(code, reg::VBK, run.bank);
            for (const auto& [slot, end] : {std::pair(0, run.seam()), std::pair(run.seam(), run.count)}) {
                if (slot == end) continue;
                const Bytes bytes = tile_bytes(tiles.subspan(slot, end - slot));
                host_.copy_far(code, host_.program->add_data({}, Region::romx, bytes), run.address(slot),
                               static_cast<int>(bytes.size()));
            }
            tiles = tiles.subspan(run.count);
        }
        for (const int plane : {0, 1}) {
            store_high(code, reg::VBK, plane);
            for (const auto& [first, to, length] : stretches())
                host_.copy_far(code, tables_[plane] + first, host_.game->map + to.row * map_columns + to.column,
                               length);
        }
    }

    void write_present(Code& /*code*/) const override {}

private:
    // Cells that lie side by side in the image and in the hardware's map, which wraps.
    struct Stretch {
        int first_cell;
        Cell to;
        int length;
    };

    std::vector<Stretch> stretches() const {
        const Cell corner = host_.map_corner();
        const int width = std::min(planes_[0].width, map_columns), height = std::min(planes_[0].height, map_columns);
        const int before_edge = std::min(width, map_columns - corner.column);
        std::vector<Stretch> all;
        for (int row = 0; row < height; ++row) {
            const int first = row * planes_[0].width, map_row = (corner.row + row) % map_columns;
            all.push_back({first, {corner.column, map_row}, before_edge});
            if (before_edge < width) all.push_back({first + before_edge, {0, map_row}, width - before_edge});
        }
        return all;
    }

    const GameHost& host_;
    std::vector<TileRun> runs_;
    std::array<Grid<std::uint8_t>, 2> planes_;  // the tiles' numbers, and their attributes
    std::array<Label, 2> tables_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_game_map(const GameHost& host, const ColorScene& scene) {
    return std::make_unique<GameMap>(host, scene);
}

}  // namespace lambent::gbc
