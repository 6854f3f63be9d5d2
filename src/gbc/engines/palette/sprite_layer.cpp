#include <fmt/core.h>

#include "gbc/engines/palette/sprite_views.h"
#include "gbc/engines/shared/change_watch.h"
#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/engines/shared/view_routines.h"

namespace lambent::gbc {
namespace {

class SpriteLayer : public SpriteViews {
public:
    SpriteLayer(const Host& host, const ColorScene& scene) : SpriteViews(scene), host_(host), watch_(*host.program, 1) {
        define_oam_dma();
        ViewRoutines loads;
        for (std::size_t view = 0; view < fits_.size(); ++view) add_load(view, loads);
        load_ = loads.define(host, "lambent_load_view");
    }

    void write_start(Code& code) const override {
        host_.copy_far(code, oam_dma_image_, oam_dma_.label, oam_dma_size_);
        watch_.write_start(code);
        code.ldh(A, at_high(reg::LCDC));
        code.or_(lcdc::sprites);
        code.ldh(at_high(reg::LCDC), A);
    }

    void write_present(Code& code) const override {
        code.ld(A, at(host_.view));
        code.ld(B, A);
        watch_.write_if_changed(code, load_);
    }

private:
    // Takes the page to copy in A. While that runs, the CPU can read only high RAM.
    void define_oam_dma() {
        Program& program = *host_.program;
        Code code(program, Region::romx);
        oam_dma_image_ = code.here();
        code.ldh(at_high(reg::DMA), A);
        code.repeat(A, most_sprites, [] {});
        code.ret();
        oam_dma_size_ = code.size();
        oam_dma_ = {program.reserve("lambent_oam_dma", Region::hram, oam_dma_size_), code.cycles()};
    }

    // Tile 0 stays blank, for the background.
    void add_load(std::size_t view, ViewRoutines& loads) const {
        Code code(*host_.program, Region::romx, 256);
        const PaletteFit& fit = fits_[view];
        const int count = static_cast<int>(fit.tiles().size());
        const Label sprites = code.here();
        for (int t = 0; t < count; ++t) {
            const Cell cell = fit.tiles()[t].cell;
            for (const int byte : {8 * cell.row + 16, 8 * cell.column + 8, t + 1, fit.palette_of(t)}) code.byte(byte);
        }
        code.data(Bytes(4 * (most_sprites - count)));
        const Label tiles = code.here();
        code.data(tile_bytes(tiles_of(view)));

        const Label start = code.here(fmt::format("lambent_load_view_{}", view));
        if (count > 0) {
            write_dma_source(code, tiles);
            write_dma_target(code, vram_start + block_size);
            write_dma_start(code, count);
        }
        code.ld(A, sm83::high(sprites));
        code.call(oam_dma_);
        code.ret();
        loads.add({start, code.cycles()});
    }

    const Host& host_;
    ChangeWatch watch_;
    Label oam_dma_image_;
    int oam_dma_size_ = 0;
    Routine oam_dma_, load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_sprite_layer(const ViewerHost& host, const ColorScene& scene) {
    return std::make_unique<SpriteLayer>(host, scene);
}

}  // namespace lambent::gbc
