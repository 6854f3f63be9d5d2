#pragma once

#include <algorithm>

#include "gbc/assembly.h"

// A Game Boy Advance shows the lower half of a channel's levels as nearly black. Pan Docs gives three quarters of the
// level plus 8 as the correction. The darkest levels rise less here, so that black stays black on a lit screen.
namespace lambent::gbc {

constexpr int advance_level(int level) { return std::min(3 * level / 2, 3 * level / 4 + 8); }

constexpr int advance_color(int color) {
    return advance_level(color & 31) | advance_level(color >> 5 & 31) << 5 | advance_level(color >> 10 & 31) << 10;
}

// Runs `body` on a Game Boy Advance, if the host leaves the correction to its engine. Changes A.
void write_on_advance(Code& code, Label on_advance, auto body) {
    if (!on_advance) return;
    code.ld(A, at(on_advance));
    code.or_(A);
    code.skip(if_zero, Runs::rarely, body);
}

inline void fill_corrected_palettes(Code& code, Label on_advance, int color) {
    fill_palettes(code, color);
    write_on_advance(code, on_advance, [&] { fill_palettes(code, advance_color(color)); });
}

// advance_level of the level in A, through B.
inline void write_advance_level(Code& code) {
    code.ld(B, A);
    code.add(A);
    code.add(B);
    code.rra();
    code.ld(B, A);
    code.srl(A);
    code.add(8);
    code.cp(B);
    code.skip(if_carry, Runs::usually, [&] { code.ld(A, B); });
}

}  // namespace lambent::gbc
