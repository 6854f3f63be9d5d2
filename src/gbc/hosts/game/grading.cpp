#include "gbc/hosts/game/library_parts.h"

namespace lambent::gbc {
namespace {

constexpr int level_count = 32;

// GBDK's linker cannot align, so the table starts at the first multiple of its size in its space. Leaves H on its
// page, and the rest of its address in A.
void write_find_levels(Code& code, Label levels) {
    code.ld(HL, levels + (level_count - 1));
    code.ld(A, L);
    code.and_(-level_count & 255);
}

Routine define_grade_colors(Program& program, Label levels) {
    return define_routine(program, "lambent_grade", [&](Code& code) {
        const auto look_up = [&](auto result) {
            code.or_(C);
            code.ld(L, A);
            code.ld(result, at_HL);
        };
        code.ld(B, A);
        write_find_levels(code, levels);
        code.ld(C, A);
        code.loop(palette_colors, if_not_zero, [&] {
            code.push(BC);
            code.ld(A, at_DE);
            code.and_(31);
            look_up(B);
            code.ld(A, at_DE);
            code.and_(0xE0);
            code.ld(L, A);
            code.inc(DE);
            code.ld(A, at_DE);
            code.dec(DE);
            code.and_(3);
            code.or_(L);
            code.swap(A);
            code.rrca();
            look_up(A);
            code.swap(A);
            code.rlca();
            code.ld(L, A);
            code.and_(0xE0);
            code.or_(B);
            code.ld(at_DE, A);
            code.inc(DE);
            code.ld(A, L);
            code.and_(3);
            code.ld(B, A);
            code.ld(A, at_DE);
            code.rrca();
            code.rrca();
            code.and_(31);
            look_up(A);
            code.add(A);
            code.add(A);
            code.or_(B);
            code.ld(at_DE, A);
            code.inc(DE);
            code.pop(BC);
            code.dec(B);
        });
    });
}

// With the palette's number doubled in BC, points HL at its colours in an array.
void write_colors_in(Code& code, Label array) {
    code.ld(HL, array);
    for (int i = 0; i < palette_size / 2; ++i) code.add(HL, BC);
}

Routine define_grade_palette(Program& program, const Grading& grading, const Routine& copy_palette) {
    return define_routine(program, "lambent_grade_palette", [&](Code& code) {
        code.push(BC);
        code.ld(B, 0);
        code.sla(C);
        write_colors_in(code, grading.graded);
        code.push(HL);
        code.ld(D, H);
        code.ld(E, L);
        code.ld(HL, grading.sources);
        code.add(HL, BC);
        follow_pointer(code);
        code.call(copy_palette);
        code.pop(DE);
        code.ld(A, palette_colors);
        code.call(grading.colors);
        code.pop(BC);
    });
}

// With the fade in A. The levels rise evenly, from E in steps of C 256ths.
void write_levels(Code& code, const Grading& grading, Label levels) {
    code.ld(B, A);
    code.bit(7, B);
    code.skip(if_zero, Runs::usually, [&] {
        code.cpl();
        code.inc(A);
    });
    code.cp(Grading::deepest_fade);
    code.skip(if_carry, Runs::rarely, [&] { code.ld(A, Grading::deepest_fade); });
    code.ld(E, A);
    code.swap(A);
    code.and_(0xF0);
    code.cpl();
    code.inc(A);
    code.ld(C, A);
    // Towards white, they start at 31 sixteenths of the fade.
    code.ld(D, A);
    code.sla(E);
    code.skip(if_not_zero, Runs::usually, [&] {
        code.dec(C);
        code.dec(B);
    });
    code.dec(E);
    code.bit(7, B);
    code.skip(if_zero, Runs::usually, [&] { code.ld(DE, 128 << 8); });
    write_find_levels(code, levels);
    code.ld(L, A);
    code.loop(level_count, if_not_zero, [&] {
        code.ld(A, at(grading.on_advance));
        code.rra();
        code.ld(A, E);
        code.skip(if_no_carry, Runs::rarely, [&] { write_advance_level(code); });
        code.ld(at_HL_up, A);
        code.ld(A, D);
        code.add(C);
        code.ld(D, A);
        code.skip(if_no_carry, Runs::usually, [&] { code.inc(E); });
        code.ld(A, L);
        code.and_(level_count - 1);
    });
}

// Meanwhile lambent_present finds nothing to do, so every palette changes in the same frame.
void write_refresh(Code& code, Library& library, Label levels) {
    Grading& grading = library.grading;
    grading.refresh = code.here("lambent_regrade");
    code.xor_(A);
    code.ld(at(grading.any_due), A);
    code.ld(HL, library.count);
    code.ld(B, at_HL);
    code.ld(at_HL, A);
    code.push(BC);
    code.ld(HL, grading.buffer + 1);
    code.ld(A, at_HL_up);
    code.or_(at_HL);
    code.inc(HL);
    code.ld(B, at_HL);
    code.or_(B);
    code.inc(HL);
    code.ld(at_HL_up, A);
    code.inc(at_HL);
    code.ld(A, B);
    write_levels(code, grading, levels);
    code.ld(BC, Grading::palettes - 1);
    code.loop(1, if_zero, [&] {
        code.ld(HL, grading.states);
        code.add(HL, BC);
        code.ld(A, at_HL);
        code.cp(Grading::shown);
        code.skip(if_not_zero, Runs::usually, [&] { code.inc(at_HL); });
        code.call(if_no_carry, grading.palette.label);
        code.dec(C);
        code.bit(7, C);
    });
    code.pop(AF);
    code.ld(at(library.count), A);
    store(code, grading.any_due, 1);
    code.ret();
}

// B is what BCPS or OCPS takes, with bit 6, which they ignore, set for sprites.
Routine define_upload(Program& program, const Grading& grading, const Routine& copy_palette) {
    constexpr int safe_lines = 9;
    const Label in_time = program.label(), late = program.label(), to_buffer = program.label();
    const Label next = program.label(), pass = program.label();
    Code code(program, Region::rom0);
    const Label start = code.here("lambent_upload");
    code.ld(DE, grading.states);
    code.ld(HL, grading.graded);
    code.ld(B, palette_auto_increment);
    const Label look = code.here();
    code.ld(A, at_DE);
    code.cp(Grading::due);
    code.jr(if_not_zero, pass);
    code.ld(A, at(grading.buffer + 1));
    code.or_(A);
    code.jr(if_not_zero, to_buffer);
    code.ldh(A, at_high(reg::LY));
    code.sub(screen_height);
    code.cp(safe_lines);
    code.jr(if_no_carry, late);
    code.place(in_time);
    code.ld(C, reg::BCPS & 255);
    code.bit(6, B);
    code.skip(if_zero, Runs::usually, [&] { code.ld(C, reg::OCPS & 255); });
    code.ld(A, B);
    code.ldh(at_high_C, A);
    code.inc(C);
    for (int byte = 0; byte < palette_size; ++byte) {
        code.ld(A, at_HL_up);
        code.ldh(at_high_C, A);
    }
    const Label sent = code.here();
    code.ld(A, Grading::shown);
    code.ld(at_DE, A);
    code.place(next);
    code.inc(DE);
    code.ld(A, B);
    code.add(palette_size);
    code.ld(B, A);
    code.jr(if_no_carry, look);
    code.ld(at(grading.any_due), A);
    code.ret();

    code.place(late);
    code.ldh(A, at_high(reg::LCDC));
    code.add(A);
    code.jr(if_no_carry, in_time);
    store(code, grading.goes_first, 1);
    code.ret();

    code.place(pass);
    code.ld(A, L);
    code.add(palette_size);
    code.ld(L, A);
    code.jr(if_no_carry, next);
    code.inc(H);
    code.jr(next);

    code.place(to_buffer);
    code.push(DE);
    code.ld(D, A);
    code.ld(C, B);
    code.res(7, C);
    code.ld(A, at(grading.buffer));
    code.add(C);
    code.ld(E, A);
    code.skip(if_no_carry, Runs::rarely, [&] { code.inc(D); });
    code.call(copy_palette);
    code.pop(DE);
    code.jr(sent);
    return {start};
}

void define_set_palette(Program& program, Library& library, const Routine& copy_palette) {
    const Grading& grading = library.grading;
    const Label kept = program.reserve("lambent_game_colors", Region::wram, Grading::palettes * palette_size);
    Code code = library.start_service(
        program, "lambent_set_palette", "void lambent_set_palette(uint8_t palette, const uint16_t *colors)",
        "Hands over four colours of your own, to fade with the objects' and to show at the next lambent_present.\n"
        "Palettes 0 to 7 are the background's, and 8 to 15 the sprites'.",
        "In: a = palette, de = colours\nDestroys: af, bc, de, hl");
    code.and_(Grading::palettes - 1);
    code.ld(C, A);
    code.ld(B, 0);
    code.ld(HL, grading.states);
    code.add(HL, BC);
    code.ld(at_HL, Grading::held);
    code.push(HL);
    code.push(BC);
    code.push(DE);
    code.sla(C);
    write_colors_in(code, kept);
    code.ld(D, H);
    code.ld(E, L);
    code.ld(HL, grading.sources);
    code.add(HL, BC);
    code.ld(A, E);
    code.ld(at_HL_up, A);
    code.ld(at_HL, D);
    code.pop(HL);
    code.call(copy_palette);
    code.pop(BC);
    code.call(grading.palette);
    code.pop(HL);
    static_assert(Grading::due == Grading::held - 1);
    code.dec(at_HL);
    store(code, grading.any_due, 1);
    code.ret();
}

}  // namespace

void define_grading(Program& program, Library& library) {
    Grading& grading = library.grading;
    const Label levels = program.reserve("lambent_levels", Region::wram, 2 * level_count - 1);
    grading.sources = program.reserve("lambent_sources", Region::wram, 2 * Grading::palettes);
    grading.graded = program.reserve("lambent_graded", Region::wram, Grading::palettes * palette_size);
    // From HL to DE, through A and C.
    const Routine copy_palette = define_routine(program, "lambent_copy_palette", [&](Code& code) {
        code.repeat(C, palette_size, [&] {
            code.ld(A, at_HL_up);
            code.ld(at_DE, A);
            code.inc(DE);
        });
    });
    grading.colors = define_grade_colors(program, levels);
    grading.palette = define_grade_palette(program, grading, copy_palette);
    grading.upload = define_upload(program, grading, copy_palette);
    define_set_palette(program, library, copy_palette);

    Code code = library.start_service(
        program, "lambent_set_fade", "void lambent_set_fade(int8_t fade)",
        "Fades every object, and the palettes of lambent_set_palette: -16 is black, 0 is no fade and 16 is white.",
        "In: a = fade\nDestroys: af, bc, de, hl");
    code.ld(HL, grading.fade);
    const Label change = code.here();
    code.cp(at_HL);
    code.ret(if_zero);
    code.ld(at_HL, A);
    write_refresh(code, library, levels);

    library.add_service(code, "lambent_set_advance", "void lambent_set_advance(uint8_t is_advance)",
                        "If bit 0 is set, corrects all colours for a Game Boy Advance's darker screen. With GBDK,\n"
                        "lambent_reset does this for you. With RGBDS, pass what register b held at power-on.",
                        "In: a\nDestroys: af, bc, de, hl");
    code.and_(1);
    code.ld(HL, grading.on_advance);
    code.jp(change);

    library.add_service(code, "lambent_use_buffer", "void lambent_use_buffer(uint16_t *colors)",
                        "Makes lambent_present put colours in your buffer, and not in the hardware: 32 for the\n"
                        "background, then 32 for sprites. It leaves unused palettes alone. 0 ends this.",
                        "In: de = buffer\nDestroys: af, bc, de, hl");
    code.ld(HL, grading.buffer);
    code.ld(A, E);
    code.ld(at_HL_up, A);
    code.ld(at_HL, D);
    code.jp(grading.refresh);
}

}  // namespace lambent::gbc
