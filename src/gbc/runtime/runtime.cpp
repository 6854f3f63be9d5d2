#include "gbc/runtime/runtime.h"

namespace lambent::gbc {

Runtime::Runtime(Program& target) : program(&target) {
    Code pose(target, Region::wram);
    for (auto [label, name] : {std::pair(&azimuth, "azimuth"), {&zenith, "zenith"}, {&view, "view"}, {&look, "look"}}) {
        *label = pose.here(std::string("lambent_") + name);
        pose.space(1);
    }
    scroll = pose.here("lambent_scroll");
    pose.space(4);

    copy = define_routine(target, "lambent_copy", [](Code& code) {
        code.loop(1, if_not_zero, [&] {
            code.ld(A, at_HL_up);
            code.ld(at_DE, A);
            code.inc(DE);
            code.dec(BC);
            code.ld(A, B);
            code.or_(C);
        });
    });

    Code jump(target, Region::rom0);
    far_jump.label = jump.here("lambent_far_jump");
    jump.ld(A, E);
    jump.ld(at(rom_bank_select), A);
    jump.ld(A, D);
    jump.ld(at(rom_bank_select_high), A);
    jump.jp(HL);
    far_jump.cycles = jump.cycles();
}

void Runtime::load_light(Code& code) const {
    code.ld(HL, azimuth);
    code.ld(A, at_HL_up);
    code.ld(B, at_HL);
    code.ld(C, A);
}

void Runtime::jump_far(Code& code, Label target) const {
    code.ld(E, sm83::bank(target));
    code.ld(D, sm83::bank_high(target));
    code.ld(HL, target);
    code.jp(far_jump.label);
    code.spend(far_jump.cycles);
}

void Runtime::jump_by_view(Code& code, const std::string& table_name, std::span<const Label> targets) const {
    Code table(*program, Region::rom0);
    const Label start = table.here(table_name);
    for (const Label target : targets) {
        table.byte(sm83::bank(target));
        table.byte(sm83::bank_high(target));
        table.word(target);
    }
    code.ld(A, at(view));
    write_far_entry(code, start);
    code.jp(HL);
}

void Runtime::write_far_entry(Code& code, Label table) {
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
    code.ld(A, at_HL_up);
    code.ld(H, at_HL);
    code.ld(L, A);
}

void Runtime::copy_far(Code& code, Label source, Value target, int size) const {
    map_bank(code, source);
    code.ld(HL, source);
    code.ld(DE, target);
    code.ld(BC, size);
    code.call(copy);
}

}  // namespace lambent::gbc
