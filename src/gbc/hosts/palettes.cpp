#include "gbc/hosts/palettes.h"

namespace lambent::gbc {
namespace {

// The data register follows it.
int index_register_of(PaletteSet set) { return set == PaletteSet::sprites ? reg::OCPS : reg::BCPS; }

}  // namespace

void PaletteRegisters::write_from_stack(Code& code, PaletteSet set, int palettes) const {
    code.ld(HL, index_register_of(set));
    code.ld(A, register_index());
    code.ld(at_HL_up, A);
    for (int color = 0; color < palettes * palette_colors; ++color) {
        code.pop(DE);
        code.ld(at_HL, E);
        code.ld(at_HL, D);
    }
}

void PaletteRegisters::write_from_table(Code& code, PaletteSet set, int palettes) const {
    store_high(code, index_register_of(set), register_index());
    code.ld(C, (index_register_of(set) + 1) & 255);
    code.repeat(B, palettes, [&] {
        for (int byte = 0; byte < palette_size; ++byte) {
            code.ld(A, at_HL_up);
            code.ldh(at_high_C, A);
        }
    });
}

}  // namespace lambent::gbc
