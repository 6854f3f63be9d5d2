#include "gbc/engines/palette/palette_lighter.h"

namespace lambent::gbc {

PaletteLighter::PaletteLighter(const Host& host, const LightTables& tables, PaletteSet set,
                               std::span<const std::vector<ColorEntry>> views)
    : host_(&host),
      set_(set),
      count_(palette_colors * host.palettes().count),
      kernel_(host, tables, count_),
      live_(host, kernel_) {
    if (CompactKernel::suits(host, tables, views)) compact_.emplace(host, kernel_, live_);
    const int room = host.allowed.interrupt_room;
    colors_ = host.program->reserve("lambent_colors", Region::wram, room + 2 * count_) + room;
}

void PaletteLighter::write_start(Code& code) const {
    kernel_.write_start(code);
    host_->palettes().write_start(code, set_, host_->palettes().count, colors_);
}

void PaletteLighter::write_lighting(Code& code, std::span<const ColorEntry> entries) const {
    const Palettes& palettes = host_->palettes();
    const auto point_sp = [&](Code& into) {
        palettes.write_hold(into, set_, palettes.count);
        host_->write_keep_stack(into);
        into.ld(SP, colors_ + 2 * count_);
    };
    const auto finish = [&](Code& into) {
        palettes.write_finish(into, set_, palettes.count);
        host_->write_end_draw(into);
    };
    compact_ ? compact_->write_lighting(code, entries, point_sp, finish)
             : live_.write_lighting(code, entries, point_sp, finish);
}

// An interrupt would only overwrite colours that have been read.
void PaletteLighter::write_upload(Code& code) const {
    code.ld(HL, sp_plus(0));
    code.ld(B, H);
    code.ld(C, L);
    code.ld(SP, colors_);
    host_->palettes().write_from_stack(code, set_, host_->palettes().count);
    code.ld(H, B);
    code.ld(L, C);
    code.ld(SP, HL);
}

}  // namespace lambent::gbc
