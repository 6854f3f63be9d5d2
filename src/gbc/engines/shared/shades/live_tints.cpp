#include "gbc/engines/shared/shades/live_tints.h"

#include "gbc/hosts/pacer.h"

namespace lambent::gbc {

LiveTints::LiveTints(const Host& host, const PresetPalettes& palettes, Label own_colors,
                     const std::function<void(Code&)>& when_changed)
    : host_(&host),
      palettes_(static_cast<int>(palettes.terms.size()) / palette_colors),
      colors_(host.program->reserve("lambent_tints", Region::wram, palettes_ * palette_size)),
      seen_changes_(host.program->reserve("lambent_seen_changes", Region::wram, 1)) {
    const LiveColors live(host, palettes.own_light);
    const Routine relight = define_routine(*host.program, "lambent_light_tints", [&](Code& code) {
        Pacer pacer(host);
        live.write_prepare(code);
        for (int i = 0; i < std::ssize(palettes.terms); ++i) {
            pacer.offer(code, LiveColors::most_cycles);
            live.write_color(code, palettes.terms[i]);
            code.ld(HL, colors_ + 2 * i);
            code.ld(A, C);
            code.ld(at_HL_up, A);
            code.ld(at_HL, B);
        }
    });
    recolor_ = define_routine(*host.program, "lambent_recolor", [&](Code& code) {
        code.ld(at_HL, A);
        host.palettes().write_hold(code, PaletteSet::background, palettes_);
        live.write_ask(code);
        code.skip(if_not_zero, Runs::usually, [&] {
            code.ld(HL, own_colors);
            code.ld(DE, colors_);
            code.ld(BC, palettes_ * palette_size);
            write_copy(code);
        });
        code.call(if_not_zero, relight.label);
        host.palettes().write_finish(code, PaletteSet::background, palettes_);
        when_changed(code);
        host.write_pause(code);
    });
}

void LiveTints::write_start(Code& code) const {
    host_->palettes().write_start(code, PaletteSet::background, palettes_, colors_);
    code.ld(A, at(host_->controls->changes));
    code.dec(A);
    code.ld(at(seen_changes_), A);
}

void LiveTints::write_draw(Code& code) const {
    code.ld(A, at(host_->controls->changes));
    code.ld(HL, seen_changes_);
    code.cp(at_HL);
    code.call(if_not_zero, recolor_.label);
}

}  // namespace lambent::gbc
