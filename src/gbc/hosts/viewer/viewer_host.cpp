#include "gbc/hosts/viewer/viewer_host.h"

#include "gbc/hosts/viewer/whole_screen.h"

namespace lambent::gbc {

ViewerHost::ViewerHost(Program& target)
    : Host(target, {}),
      copy_(define_routine(target, "lambent_copy", write_copy)),
      saved_sp_(target.reserve("lambent_saved_sp", Region::wram, 2)) {
    Code pose(target, Region::wram);
    for (auto [label, name] :
         {std::pair(&azimuth, "azimuth"), {&zenith, "zenith"}, {&view, "view"}, {&preset, "look"}}) {
        *label = pose.here(std::string("lambent_") + name);
        pose.space(1);
    }
    scroll = pose.here("lambent_scroll");
    pose.space(4);

    Code jump(target, Region::rom0);
    far_jump.label = jump.here("lambent_far_jump");
    jump.ld(A, E);
    jump.ld(at(rom_bank_select), A);
    jump.ld(A, D);
    jump.ld(at(rom_bank_select_high), A);
    jump.jp(HL);
    far_jump.cycles = jump.cycles();
}

void ViewerHost::jump_far(Code& code, Label target) const {
    code.ld(E, sm83::bank(target));
    code.ld(D, sm83::bank_high(target));
    code.ld(HL, target);
    code.jp(far_jump.label);
    code.spend(far_jump.cycles);
}

void ViewerHost::jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                               bool /*as_call*/) const {
    Code table(code.program(), Region::rom0);
    const Label start = table.here(table_name);
    for (const Label target : targets) {
        table.byte(sm83::bank(target));
        table.byte(sm83::bank_high(target));
        table.word(target);
    }
    code.ld(A, at(index));
    write_far_entry(code, start);
    code.jp(HL);
}

void ViewerHost::write_far_entry(Code& code, Label table) {
    code.ld(L, A);
    code.ld(H, 0);
    code.add(HL, HL);
    code.add(HL, HL);
    code.ld(DE, table);
    code.add(HL, DE);
    for (const int select : {rom_bank_select, rom_bank_select_high}) {
        code.ld(A, at_HL_up);
        code.ld(at(select), A);
    }
    follow_pointer(code);
}

void ViewerHost::copy_far(Code& code, Value source, Value target, int size) const {
    store(code, rom_bank_select, sm83::bank(source.label));
    store(code, rom_bank_select_high, sm83::bank_high(source.label));
    code.ld(HL, source);
    code.ld(DE, target);
    code.ld(BC, size);
    code.call(copy_);
}

void ViewerHost::write_end_draw(Code& code) const {
    restore_sp(code, saved_sp_);
    code.ret();
}

std::unique_ptr<Screen> ViewerHost::make_screen(const Layout& layout, const TileSource& /*tiles*/,
                                                int /*palettes*/) const {
    return std::make_unique<WholeScreen>(*this, layout);
}

}  // namespace lambent::gbc
