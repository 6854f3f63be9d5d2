#include "gbc/hosts/viewer/dma_oam.h"

namespace lambent::gbc {

// The routine takes the page to copy in A. While that runs, the CPU can read only high RAM.
DmaOam::DmaOam(const Host& host) : host_(&host) {
    Code code(*host.program, Region::romx);
    image_ = code.here();
    code.ldh(at_high(reg::DMA), A);
    code.repeat(A, most_sprites, [] {});
    code.ret();
    size_ = code.size();
    dma_ = {host.program->reserve("lambent_oam_dma", Region::hram, size_), code.cycles()};
}

void DmaOam::write_install(Code& code) const { host_->banks().copy_far(code, image_, dma_.label, size_); }

void DmaOam::write_enable(Code& code) const {
    code.ldh(A, at_high(reg::LCDC));
    code.or_(lcdc::sprites);
    code.ldh(at_high(reg::LCDC), A);
}

Label DmaOam::write_table(Code& code, std::span<const Sprite> sprites) const {
    const Label table = code.here();
    for (const auto& [y, x, tile] : sprites) {
        for (const int byte : {y + oam_y_offset, x + oam_x_offset, int{tile.number}, int{tile.attributes}})
            code.byte(byte);
    }
    code.data(Bytes(sprite_size * (most_sprites - sprites.size())));
    return table;
}

void DmaOam::write_show(Code& code, Label table) const {
    code.ld(A, sm83::high(table));
    code.call(dma_);
}

}  // namespace lambent::gbc
