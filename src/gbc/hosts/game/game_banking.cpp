#include "gbc/hosts/game/game_banking.h"

namespace lambent::gbc {

void GameBanking::jump_far(Code& code, Label target) const {
    code.ld(E, sm83::bank(target));
    code.ld(HL, target);
    code.jp(library_->far_jump.label);
    code.spend(library_->far_jump.cycles);
}

void GameBanking::jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                                bool as_call) const {
    Code table(code.program(), Region::rom0);
    const Label start = table.here(table_name);
    for (const Label target : targets) write_far_pointer(table, target);
    code.ld(HL, start);
    if (targets.size() != 1) {
        code.ld(A, at(index));
        code.ld(E, A);
        code.ld(D, 0);
        for (int i = 0; i < 3; ++i) code.add(HL, DE);
    }
    const Routine& through = as_call ? library_->call_through : library_->jump_through;
    code.jp(through.label);
    code.spend(through.cycles);
}

void GameBanking::copy_far(Code& code, Value source, Value target, int size) const {
    code.ld(A, sm83::bank(source.label));
    code.ld(HL, source);
    code.ld(DE, target);
    code.ld(BC, size);
    code.call(library_->copy);
}

}  // namespace lambent::gbc
