#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "gbc/engines/palette/layer.h"
#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/hosts/change_watch.h"
#include "gbc/hosts/view_routines.h"

namespace lambent::gbc {
namespace {

// `what` is for the message.
void check_sprite_limits(std::span<const Cell> cells, const std::string& what) {
    std::ptrdiff_t widest = 0;
    for (const Cell cell : cells) widest = std::max(widest, std::ranges::count(cells, cell.row, &Cell::row));
    if (std::ssize(cells) <= most_sprites && widest <= most_sprites_on_a_line) return;
    throw Error(fmt::format("{} needs {} sprites, {} side by side, and the console has {} and {}", what, cells.size(),
                            widest, most_sprites, most_sprites_on_a_line),
                "make it smaller, as with --size 48x48, or use --engine sprite, which needs only each view's own");
}

std::vector<PaletteFit> fit_sprites(const ColorScene& scene) {
    for (int view = 0; view < scene.placement->views(); ++view)
        check_sprite_limits(scene.placement->cells(view), fmt::format("view {}", view + 1));
    std::vector<PaletteFit> fits;
    fits.reserve(scene.placement->views());
    for (int view = 0; view < scene.placement->views(); ++view)
        fits.emplace_back(scene.tiles(view), scene.fixed_strips, false, true);
    for_each_index(fits.size(), [&](std::size_t view) { fits[view].improve(); });
    return fits;
}

// A sprite, before it has a tile. Its tile is the one with the same index.
struct SpriteSlot {
    Cell cell;
    int palette = 0;
};

std::vector<SpriteSlot> slots_of(const PaletteFit& fit) {
    std::vector<SpriteSlot> slots(fit.tiles().size());
    for (std::size_t t = 0; t < slots.size(); ++t) slots[t] = {fit.tiles()[t].cell, fit.palette_of(t)};
    return slots;
}

std::size_t index_of(std::span<const SpriteSlot> slots, Cell cell) {
    return std::ranges::find(slots, cell, &SpriteSlot::cell) - slots.begin();
}

class SpriteLayer : public PaletteLayer {
public:
    SpriteLayer(const Host& host, const ColorScene& scene)
        : host_(host), scene_(scene), fits_(fit_sprites(scene)), watch_(*host.program, 1), oam_(host.make_oam()) {
        const std::vector<SpriteSlot> most = oam_ ? slots_of(largest_view()) : pin_slots();
        run_ = host.assign_sprite_tiles(static_cast<int>(most.size()));
        if (!oam_) host.offer_sprites(sprites_in(most));
        ViewRoutines loads;
        for (std::size_t view = 0; view < fits_.size(); ++view)
            loads.add(write_load(view, oam_ ? slots_of(fits_[view]) : most));
        load_ = loads.define(host, "lambent_load_view");
    }

    std::span<const PaletteFit> fits() const override { return fits_; }

    void describe(EngineCode& engine) const override {
        engine.most_tiles = static_cast<int>(largest_view().tiles().size());
        engine.uses_sprites = true;
    }

    void write_start(Code& code) const override {
        if (oam_) oam_->write_install(code);
        watch_.write_start(code);
        if (oam_) oam_->write_enable(code);
    }

    void write_present(Code& code) const override {
        code.ld(A, at(host_.view));
        code.ld(B, A);
        watch_.write_if_changed(code, load_);
    }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        Grid<Color15> screen(screen_width, screen_height, *scene_.tables.background().fixed);
        const PaletteFit& fit = fits_[pose.view];
        for (std::size_t t = 0; t < fit.tiles().size(); ++t) {
            const Cell cell = fit.tiles()[t].cell;
            const TilePixels pixels = fit.pixels(t, scene_.dither);
            for (int i = 0; i < 64; ++i) {
                if (pixels[i] == 0) continue;
                screen(8 * cell.column + i % 8, 8 * cell.row + i / 8) =
                    colors[fit.palette_of(t) * palette_colors + pixels[i]];
            }
        }
        return screen;
    }

private:
    const PaletteFit& largest_view() const {
        return *std::ranges::max_element(fits_, {}, [](const PaletteFit& fit) { return fit.tiles().size(); });
    }

    // For a host that keeps OAM: each sprite has the same place, tile and palette in every view. It takes the palette
    // of the nearest tile of the largest view.
    std::vector<SpriteSlot> pin_slots() {
        const std::vector<Cell> cells = scene_.placement->cells_of_any_view();
        check_sprite_limits(cells, "the outline of all its views");
        const PaletteFit& largest = largest_view();
        std::vector<SpriteSlot> slots;
        for (const Cell cell : cells) {
            const auto nearest = std::ranges::min_element(largest.tiles(), {}, [&](const ColorTile& tile) {
                return std::abs(tile.cell.column - cell.column) + std::abs(tile.cell.row - cell.row);
            });
            slots.push_back({cell, largest.palette_of(nearest - largest.tiles().begin())});
        }
        for (PaletteFit& fit : fits_) {
            if (&fit == &largest) continue;
            std::vector<int> own;
            for (const ColorTile& tile : fit.tiles()) own.push_back(slots[index_of(slots, tile.cell)].palette);
            fit.pin_palettes(std::move(own));
        }
        return slots;
    }

    std::vector<Sprite> sprites_in(std::span<const SpriteSlot> slots) const {
        std::vector<Sprite> sprites(slots.size());
        for (int i = 0; i < std::ssize(slots); ++i) {
            const auto [cell, palette] = slots[i];
            sprites[i] = {8 * cell.row, 8 * cell.column, refer_to({&run_, 1}, i, host_.palettes().first + palette)};
        }
        return sprites;
    }

    // Slots that the view leaves empty get a blank tile.
    Routine write_load(std::size_t view, std::span<const SpriteSlot> slots) const {
        const PaletteFit& fit = fits_[view];
        std::vector<TilePixels> tiles(slots.size());
        for (std::size_t t = 0; t < fit.tiles().size(); ++t)
            tiles[index_of(slots, fit.tiles()[t].cell)] = fit.pixels(t, scene_.dither);

        Code code(*host_.program, Region::romx, oam_ ? Oam::table_alignment : block_size);
        const Label table = oam_ ? oam_->write_table(code, sprites_in(slots)) : Label{};
        const Label data = code.here();
        code.data(tile_bytes(tiles));
        const Label start = code.here(fmt::format("lambent_load_view_{}", view));
        const int count = static_cast<int>(tiles.size());
        const bool selected = host_.allowed.video == Video::exclusive && run_.bank == 0;
        selected ? run_.write_dma(code, data, count) : run_.write_copy(code, data, count);
        if (oam_) oam_->write_show(code, table);
        code.ret();
        return {start, code.cycles()};
    }

    const Host& host_;
    const ColorScene& scene_;
    std::vector<PaletteFit> fits_;
    ChangeWatch watch_;
    std::unique_ptr<Oam> oam_;  // none, if the host keeps it
    TileRun run_;
    Routine load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_sprite_layer(const Host& host, const ColorScene& scene) {
    return std::make_unique<SpriteLayer>(host, scene);
}

}  // namespace lambent::gbc
