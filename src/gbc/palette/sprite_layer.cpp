#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "gbc/color/tiled_views.h"
#include "gbc/palette/change_watch.h"
#include "gbc/palette/layer.h"
#include "gbc/runtime/screen.h"
#include "gbc/runtime/view_routines.h"

namespace lambent::gbc {
namespace {

constexpr int most_sprites = 40;
constexpr int most_sprites_on_a_line = 10;

void check_sprite_limits(const Placement& placement) {
    for (int view = 0; view < placement.views(); ++view) {
        const std::vector<Cell>& cells = placement.cells(view);
        std::ptrdiff_t widest = 0;
        for (const Cell cell : cells) widest = std::max(widest, std::ranges::count(cells, cell.row, &Cell::row));
        if (std::ssize(cells) <= most_sprites && widest <= most_sprites_on_a_line) continue;
        throw Error(fmt::format("view {} needs {} sprites, {} side by side, and the console has {} and {}", view + 1,
                                cells.size(), widest, most_sprites, most_sprites_on_a_line),
                    "make it smaller, as with --size 48x48, or leave out --layer sprites");
    }
}

class SpriteLayer : public PaletteLayer {
public:
    SpriteLayer(const Runtime& runtime, const ColorScene& scene)
        : runtime_(runtime), background_(*scene.tables.background().fixed), watch_(*runtime.program, 1) {
        check_sprite_limits(*scene.placement);
        for (int view = 0; view < scene.placement->views(); ++view)
            fits_.emplace_back(scene.features.tiles(view), Strips::fixed(), false, true);
        tiles_.resize(fits_.size());
        for_each_index(fits_.size(), [&](std::size_t view) {
            fits_[view].improve();
            for (std::size_t t = 0; t < fits_[view].tiles().size(); ++t)
                tiles_[view].push_back(fits_[view].pixels(t, scene.dither));
        });
        define_oam_dma();
        ViewRoutines loads;
        for (std::size_t view = 0; view < fits_.size(); ++view) add_load(view, loads);
        load_ = loads.define(runtime, "lambent_load_view");
    }

    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override {
        for (const auto& tiles : tiles_)
            engine.most_tiles = std::max(engine.most_tiles, static_cast<int>(tiles.size()));
        engine.uses_sprites = true;
    }

    void write_start(Code& code) const override {
        runtime_.copy_far(code, oam_dma_image_, oam_dma_.label, oam_dma_size_);
        watch_.write_start(code);
        code.ldh(A, at_high(reg::LCDC));
        code.or_(lcdc::sprites);
        code.ldh(at_high(reg::LCDC), A);
    }

    void write_present(Code& code) const override {
        code.ld(A, at(runtime_.view));
        code.ld(B, A);
        watch_.write_if_changed(code, load_);
    }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        Grid<Color15> screen(screen_width, screen_height, background_);
        const PaletteFit& fit = fits_[pose.view];
        for (std::size_t t = 0; t < fit.tiles().size(); ++t) {
            const Cell cell = fit.tiles()[t].cell;
            for (int i = 0; i < 64; ++i) {
                const int number = tiles_[pose.view][t][i];
                if (number)
                    screen(8 * cell.column + i % 8, 8 * cell.row + i / 8) =
                        colors[fit.palette_of(t) * palette_colors + number];
            }
        }
        return screen;
    }

private:
    // Takes the page to copy in A. While that runs, the CPU can read only high RAM.
    void define_oam_dma() {
        Program& program = *runtime_.program;
        Code code(program, Region::rom0);
        oam_dma_image_ = code.here();
        code.ldh(at_high(reg::DMA), A);
        code.repeat(A, most_sprites, [] {});
        code.ret();
        oam_dma_size_ = code.size();
        oam_dma_ = {program.reserve("lambent_oam_dma", Region::hram, oam_dma_size_), code.cycles()};
    }

    // Tile 0 stays blank, for the background.
    void add_load(std::size_t view, ViewRoutines& loads) const {
        Code code(*runtime_.program, Region::romx, 256);
        const PaletteFit& fit = fits_[view];
        const int count = static_cast<int>(fit.tiles().size());
        const Label sprites = code.here();
        for (int t = 0; t < count; ++t) {
            const Cell cell = fit.tiles()[t].cell;
            for (const int byte : {8 * cell.row + 16, 8 * cell.column + 8, t + 1, fit.palette_of(t)}) code.byte(byte);
        }
        code.data(Bytes(4 * (most_sprites - count)));
        const Label tiles = code.here();
        for (const TilePixels& pixels : tiles_[view]) code.data(tile_bytes(pixels));

        const Label start = code.here(fmt::format("lambent_load_view_{}", view));
        if (count > 0) {
            Screen::write_source(code, tiles);
            Screen::write_copy_now(code, vram_start + block_size, count);
        }
        code.ld(A, sm83::high(sprites));
        code.call(oam_dma_);
        code.ret();
        loads.add({start, code.cycles()});
    }

    const Runtime& runtime_;
    Color15 background_;
    ChangeWatch watch_;
    std::vector<PaletteFit> fits_;
    std::vector<std::vector<TilePixels>> tiles_;
    Label oam_dma_image_;
    int oam_dma_size_ = 0;
    Routine oam_dma_, load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_sprite_layer(const Runtime& runtime, const ColorScene& scene) {
    return std::make_unique<SpriteLayer>(runtime, scene);
}

}  // namespace lambent::gbc
