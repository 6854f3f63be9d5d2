#include "gbc/engines/palette/palette_lighter.h"

namespace lambent::gbc {

PaletteLighter::PaletteLighter(const Host& host, const LightTables& tables)
    : host_(&host), count_(palette_colors * host.palettes().count), kernel_(host, tables, count_) {
    const int room = host.allowed.interrupt_room;
    colors_ = host.program->reserve("lambent_colors", Region::wram, room + 2 * count_) + room;
}

void PaletteLighter::write_lighting(Code& code, std::span<const ColorEntry> entries) const {
    kernel_.write_lighting(code, entries, [&] {
        host_->write_keep_stack(code);
        code.ld(SP, end_of_colors());
    });
    host_->write_end_draw(code);
}

// An interrupt would only overwrite colours that have been read.
void PaletteLighter::write_upload(Code& code, PaletteSet set) const {
    code.ld(HL, sp_plus(0));
    code.ld(B, H);
    code.ld(C, L);
    code.ld(SP, colors_);
    host_->palettes().write_from_stack(code, set, host_->palettes().count);
    code.ld(H, B);
    code.ld(L, C);
    code.ld(SP, HL);
}

}  // namespace lambent::gbc
