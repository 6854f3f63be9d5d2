#include "gbc/palette/palette_lighter.h"

namespace lambent::gbc {

PaletteLighter::PaletteLighter(const Runtime& runtime, const LightTables& tables) : kernel_(runtime, tables, colors) {
    Program& program = *runtime.program;
    colors_ = program.reserve("lambent_colors", Region::wram, interrupt_room + 2 * colors) + interrupt_room;
    saved_sp_ = program.reserve("lambent_saved_sp", Region::wram, 2);
}

void PaletteLighter::write_lighting(Code& code, const Entries& entries) const {
    kernel_.write_prepare(code);
    const std::vector<int> tour = ColorKernel::tour(entries);
    for (int light = 0; light < kernel_.tables().lights(); ++light) {
        kernel_.write_steps(code, light);
        kernel_.write_walk(code, light, entries, tour);
    }
    code.ld(at(saved_sp_), SP);
    code.ld(SP, colors_ + 2 * colors);
    ColorKernel::Pages pages;
    for (int index = colors - 1; index >= 0; --index) {
        kernel_.write_entry(code, entries[index], index, pages);
        code.push(BC);
    }
    restore_sp(code, saved_sp_);
    code.ret();
}

void PaletteLighter::write_upload(Code& code, int index_register) const {
    code.ld(HL, sp_plus(0));
    code.ld(B, H);
    code.ld(C, L);
    code.ld(SP, colors_);
    code.ld(HL, index_register);
    code.ld(A, palette_auto_increment);
    code.ld(at_HL_up, A);
    for (int index = 0; index < colors; ++index) {
        code.pop(DE);
        code.ld(at_HL, E);
        code.ld(at_HL, D);
    }
    code.ld(H, B);
    code.ld(L, C);
    code.ld(SP, HL);
}

}  // namespace lambent::gbc
