#include <fmt/core.h>

#include "gbc/engines/palette/sprite_views.h"
#include "gbc/engines/shared/change_watch.h"
#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/engines/shared/view_routines.h"
#include "gbc/hosts/game/game_layers.h"
#include "gbc/hosts/game/tile_runs.h"

namespace lambent::gbc {
namespace {

class GameSprites : public SpriteViews {
public:
    GameSprites(const GameHost& host, const ColorScene& scene)
        : SpriteViews(scene), view_(host.view), cells_(scene.placement->cells_of_any_view()), watch_(*host.program, 1) {
        check_limits(cells_, "the outline of all its views");
        const int count = static_cast<int>(cells_.size());
        const TileRun run = assign_sprite_tiles(*host.game, count);
        const std::vector<int> palettes = pin_palettes();

        ViewRoutines loads;
        for (std::size_t view = 0; view < fits_.size(); ++view) loads.add(write_load(*host.program, view, run));
        load_ = loads.define(host, "lambent_load_view");

        Footprint& footprint = *host.footprint;
        footprint.vblank_blocks = count;
        footprint.claims = run.claims();
        const Cell corner = host.image_corner();
        for (int i = 0; i < count; ++i) {
            footprint.sprites.push_back({8 * (cells_[i].row - corner.row), 8 * (cells_[i].column - corner.column),
                                         run.first + i,
                                         host.allowed.first_palette + palettes[i] + run.bank * attribute_bank});
        }
    }

    void write_start(Code& code) const override { watch_.write_start(code); }

    void write_present(Code& code) const override {
        code.ld(A, at(view_));
        code.ld(B, A);
        watch_.write_if_changed(code, load_);
    }

private:
    std::size_t index_of(Cell cell) const { return std::ranges::find(cells_, cell) - cells_.begin(); }

    // Each cell takes the palette of the nearest tile of the largest view.
    std::vector<int> pin_palettes() {
        const PaletteFit& largest =
            *std::ranges::max_element(fits_, {}, [](const PaletteFit& fit) { return fit.tiles().size(); });
        std::vector<int> palettes;
        for (const Cell cell : cells_) {
            const auto nearest = std::ranges::min_element(largest.tiles(), {}, [&](const ColorTile& tile) {
                return std::abs(tile.cell.column - cell.column) + std::abs(tile.cell.row - cell.row);
            });
            palettes.push_back(largest.palette_of(nearest - largest.tiles().begin()));
        }
        for (PaletteFit& fit : fits_) {
            if (&fit == &largest) continue;
            std::vector<int> own;
            for (const ColorTile& tile : fit.tiles()) own.push_back(palettes[index_of(tile.cell)]);
            fit.pin_palettes(std::move(own));
        }
        return palettes;
    }

    Routine write_load(Program& program, std::size_t view, const TileRun& run) const {
        std::vector<TilePixels> tiles(cells_.size());
        const std::vector<TilePixels> own = tiles_of(view);
        for (std::size_t t = 0; t < own.size(); ++t) tiles[index_of(fits_[view].tiles()[t].cell)] = own[t];
        Code code(program, Region::romx, block_size);
        const Label data = code.here();
        code.data(tile_bytes(tiles));
        const Label start = code.here(fmt::format("lambent_load_view_{}", view));
        run.write_copy(code, data, run.count);
        code.ret();
        return {start, code.cycles()};
    }

    Label view_;
    std::vector<Cell> cells_;
    ChangeWatch watch_;
    Routine load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_game_sprites(const GameHost& host, const ColorScene& scene) {
    return std::make_unique<GameSprites>(host, scene);
}

}  // namespace lambent::gbc
