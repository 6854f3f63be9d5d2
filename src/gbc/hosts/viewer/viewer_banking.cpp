#include "gbc/hosts/viewer/viewer_banking.h"

#include "gbc/hosts/host.h"

namespace lambent::gbc {

ViewerBanking::ViewerBanking(Program& program) : copy_(define_routine(program, "lambent_copy", write_copy)) {
    Code jump(program, Region::rom0);
    far_jump_.label = jump.here("lambent_far_jump");
    jump.ld(A, E);
    jump.ld(at(rom_bank_select), A);
    jump.ld(A, D);
    jump.ld(at(rom_bank_select_high), A);
    jump.jp(HL);
    far_jump_.cycles = jump.cycles();
}

void ViewerBanking::jump_far(Code& code, Label target) const {
    code.ld(E, sm83::bank(target));
    code.ld(D, sm83::bank_high(target));
    code.ld(HL, target);
    code.jp(far_jump_.label);
    code.spend(far_jump_.cycles);
}

void ViewerBanking::jump_by_index(Code& code, Value index, const std::string& table_name,
                                  std::span<const Label> targets, bool /*as_call*/) const {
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

void ViewerBanking::write_far_entry(Code& code, Label table) {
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

void ViewerBanking::copy_far(Code& code, Value source, Value target, int size) const {
    store(code, rom_bank_select, sm83::bank(source.label));
    store(code, rom_bank_select_high, sm83::bank_high(source.label));
    code.ld(HL, source);
    code.ld(DE, target);
    code.ld(BC, size);
    code.call(copy_);
}

}  // namespace lambent::gbc
