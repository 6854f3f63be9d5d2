#include <fmt/core.h>

#include "gbc/color/tiled_views.h"
#include "gbc/guest/guest_layers.h"
#include "gbc/guest/tile_runs.h"
#include "gbc/palette/tiled_map.h"

namespace lambent::gbc {
namespace {

constexpr int tiles_of_both_banks = 512;

class GuestMap : public TiledMap {
public:
    GuestMap(const GuestRuntime& runtime, const ColorScene& scene)
        : TiledMap(scene, tiles_of_both_banks),
          runtime_(runtime),
          runs_(assign_many_tiles(*runtime.game, static_cast<int>(tiles_.size()))) {
        const Surface& image = scene.placement->subject().views[0];
        const int columns = (image.width + 7) / 8, rows = (image.height + 7) / 8;
        const Cell corner = runtime.image_corner();
        planes_.fill({columns, rows});
        for (int i = 0; i < columns * rows; ++i) {
            const auto [tile, palette] = cells_(corner.column + i % columns, corner.row + i / columns);
            const bool second = tile >= runs_[0].count;
            planes_[0].cells[i] = runs_[second].first + tile - second * runs_[0].count;
            planes_[1].cells[i] = runtime.allowed.first_palette + palette + runs_[second].bank * attribute_bank;
        }

        Footprint& footprint = *runtime.footprint;
        footprint.starts_with_lcd_off = true;
        for (const TileRun& run : runs_) std::ranges::copy(run.claims(), std::back_inserter(footprint.claims));
        // Objects may stand on it, so their claims are worded differently.
        for (const auto& [first, to, length] : stretches()) {
            footprint.claims.push_back(
                {fmt::format("map ${:X}'s row {}, behind any objects, columns", runtime.game->map, to.row), to.column,
                 to.column + length - 1});
        }
        for (const int plane : {0, 1}) {
            const Label table = runtime.program->add_data(plane ? "lambent_attributes" : "lambent_cells", Region::romx,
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
                runtime_.copy_far(code, runtime_.program->add_data({}, Region::romx, bytes), run.address(slot),
                                  static_cast<int>(bytes.size()));
            }
            tiles = tiles.subspan(run.count);
        }
        for (const int plane : {0, 1}) {
            store_high(code, reg::VBK, plane);
            for (const auto& [first, to, length] : stretches())
                runtime_.copy_far(code, tables_[plane] + first, runtime_.game->map + to.row * map_columns + to.column,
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
        const Cell corner = runtime_.map_corner();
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

    const GuestRuntime& runtime_;
    std::vector<TileRun> runs_;
    std::array<Grid<std::uint8_t>, 2> planes_;  // the tiles' numbers, and their attributes
    std::array<Label, 2> tables_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_guest_map(const GuestRuntime& runtime, const ColorScene& scene) {
    return std::make_unique<GuestMap>(runtime, scene);
}

}  // namespace lambent::gbc
