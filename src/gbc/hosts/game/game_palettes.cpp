#include "gbc/hosts/game/game_palettes.h"

#include <algorithm>

namespace lambent::gbc {

// Gives them all the state that is in A.
void GamePalettes::write_states(Code& code, PaletteSet set, int palettes) const {
    code.ld(HL, library_->grading.states + number_in(set));
    for (int i = 0; i < palettes; ++i) code.ld(at_HL_up, A);
}

void GamePalettes::write_if_graded(Code& code, const std::function<void()>& body) const {
    code.ld(A, at(library_->grading.is_on));
    code.or_(A);
    code.skip(if_zero, Runs::rarely, body);
}

void GamePalettes::write_start(Code& code, PaletteSet set, int palettes, Value colors) const {
    write_hold(code, set, palettes);
    code.ld(HL, library_->grading.sources + 2 * number_in(set));
    for (int i = 0; i < palettes; ++i) {
        for (const auto part : {sm83::low, sm83::high}) {
            code.ld(A, part(colors + i * palette_size));
            code.ld(at_HL_up, A);
        }
    }
}

void GamePalettes::write_hold(Code& code, PaletteSet set, int palettes) const {
    code.ld(A, Grading::held);
    write_states(code, set, palettes);
}

// Two palettes fit a step.
void GamePalettes::write_finish(Code& code, PaletteSet set, int palettes) const {
    write_if_graded(code, [&] {
        code.ld(BC, palettes << 8 | number_in(set));
        const Label pause = code.here();
        library_->write_pause(code);
        const Label next = code.here(), end = code.program().label();
        code.call(library_->grading.palette);
        code.inc(C);
        code.dec(B);
        code.jr(if_zero, end);
        code.bit(0, B);
        code.jr(if_not_zero, next);
        code.jr(pause);
        code.place(end);
    });
}

void GamePalettes::write_grade(Code& code, int colors) const {
    constexpr int colors_in_a_step = 12;
    write_if_graded(code, [&] {
        const auto grade = [&](int run) {
            library_->write_pause(code);
            code.ld(A, run);
            code.call(library_->grading.colors);
        };
        if (colors % colors_in_a_step) grade(colors % colors_in_a_step);
        if (colors < colors_in_a_step) return;
        code.repeat(B, colors / colors_in_a_step, [&] {
            code.push(BC);
            grade(colors_in_a_step);
            code.pop(BC);
        });
    });
}

// The colours are read and not popped, so that an interrupt leaves them whole for a fade.
void GamePalettes::write_from_stack(Code& code, PaletteSet set, int palettes) const {
    code.ld(HL, sp_plus(0));
    code.push(BC);
    write_from_table(code, set, palettes);
    code.pop(BC);
}

void GamePalettes::write_from_table(Code& code, PaletteSet set, int palettes) const {
    const Grading& grading = library_->grading;
    const Label shown = code.program().label(), end = code.program().label();
    write_if_graded(code, [&] {
        code.ld(HL, grading.graded + palette_size * number_in(set));
        code.ld(A, at(grading.buffer + 1));
        code.or_(A);
        code.jr(if_zero, shown);
        // What follows takes less time than the upload that it replaces.
        const int before = code.cycles();
        store(code, grading.any_due, 1);
        code.ld(A, Grading::due);
        code.jp(end);
        code.spend(before - code.cycles());
    });
    code.place(shown);
    const int index = set == PaletteSet::sprites ? reg::OCPS : reg::BCPS;
    store_high(code, index, register_index());
    code.ld(C, (index + 1) & 255);
    for (int byte = 0; byte < palettes * palette_size; ++byte) {
        code.ld(A, at_HL_up);
        code.ldh(at_high_C, A);
    }
    code.ld(A, Grading::shown);
    code.place(end);
    write_states(code, set, palettes);
}

}  // namespace lambent::gbc
