#include <iterator>

#include "gbc/hosts/game/library_parts.h"

namespace lambent::gbc {
namespace {

// With HL on `wanted`, makes that pose the drawn one. Clears Z if they differed, or the light has changed.
// Keeps B.
void write_take_pose(Code& code, const Library& library) {
    code.ld(A, at_HL_up);
    code.ld(C, A);
    code.ld(A, at_HL_up);
    code.ld(D, A);
    code.ld(A, at_HL_up);
    code.ld(E, A);
    const auto take = [&](auto wanted) {
        code.ld(A, at_HL);
        code.ld(at_HL, wanted);
        code.inc(HL);
        code.xor_(wanted);
    };
    take(C);
    code.ld(C, A);
    take(D);
    code.or_(C);
    code.ld(C, A);
    take(E);
    code.or_(C);
    code.ld(C, A);
    code.ld(A, at(library.grading.count));
    code.and_(at_HL);
    code.inc(HL);
    code.ld(D, A);
    code.ld(A, at(library.controls.changes));
    code.add(D);
    code.ld(D, at_HL);
    code.ld(at_HL_up, A);
    code.xor_(D);
    code.or_(C);
}

// Runs `body` with these registers' values on the stack, and then puts them back.
void write_keeping(Code& code, std::initializer_list<int> registers, const std::function<void()>& body) {
    for (const int address : registers) {
        code.ldh(A, at_high(address));
        code.push(AF);
    }
    body();
    for (const int address : std::vector(std::rbegin(registers), std::rend(registers))) {
        code.pop(AF);
        code.ldh(at_high(address), A);
    }
}

}  // namespace

void define_work(Program& program, Library& library) {
    const Label game_sp = program.reserve("lambent_game_sp", Region::wram, 2),
                paused_sp = program.reserve("lambent_paused_sp", Region::wram, 2);
    const Label resume = program.label(), next = program.label(), out = program.label();
    const Label start = program.label();
    Code code = library.start_service(
        program, "lambent_work", "uint8_t lambent_work(uint8_t steps)",
        "Draws the objects whose view or light has changed, in turn, for at most so many steps. Returns the steps\n"
        "that it did not need. It turns interrupts on, and no interrupt handler may call it.",
        "In: a = steps\nOut: a = steps left\nDestroys: f, bc, de, hl");
    code.or_(A);
    code.ret(if_zero);
    code.ld(at(library.steps), A);
    code.ldh(A, at_high(reg::VBK));
    code.ld(at(library.saved_vram_bank), A);
    code.ldh(A, at_high(library.current_bank));
    code.push(AF);
    code.ld(at(game_sp), SP);
    code.ld(A, at(library.paused_bank));
    code.or_(A);
    code.jp(if_not_zero, resume);
    code.ld(A, at(library.count));
    code.or_(A);
    code.jr(if_zero, out);

    // B counts the objects that are still to be asked.
    code.ld(B, A);
    const Label ask = code.here();
    load_pointer(code, library.turn);
    follow_pointer(code);
    store_pointer(code, library.turn, H, L);
    code.inc(HL);
    code.inc(HL);
    code.ld(A, at_HL_up);
    code.or_(A);
    code.jr(if_not_zero, next);
    code.inc(HL);
    write_take_pose(code, library);
    code.jr(if_not_zero, start);
    code.place(next);
    code.dec(B);
    code.jr(if_not_zero, ask);
    code.place(out);
    code.pop(AF);
    library.write_map_bank(code);
    code.ld(A, at(library.steps));
    code.ret();

    code.place(start);
    code.ld(A, at_HL_up);
    library.write_map_bank(code);
    code.ld(A, at_HL_up);
    code.ld(E, A);
    code.ld(A, at_HL_up);
    code.ld(D, A);
    follow_pointer(code);
    code.ld(SP, HL);
    code.push(DE);
    code.ret();

    library.done = code.here("lambent_finished");
    restore_sp(code, game_sp);
    load_pointer(code, library.turn);
    code.inc(HL);
    code.inc(HL);
    static_assert(record::ready == record::idle + 1);
    code.inc(at_HL);
    code.ld(HL, library.steps);
    code.dec(at_HL);
    code.jr(if_zero, out);
    code.ld(A, at(library.count));
    code.ld(B, A);
    code.jr(next);
    library.work_cycles = sm83::call_cycles + code.cycles() + 16;

    code.place(resume);
    library.write_map_bank(code);
    code.xor_(A);
    code.ld(at(library.paused_bank), A);
    restore_sp(code, paused_sp);
    code.pop(HL);
    code.pop(DE);
    code.pop(BC);
    code.ret();

    library.pause = code.here("lambent_pause");
    code.push(BC);
    code.push(DE);
    code.push(HL);
    code.ld(at(paused_sp), SP);
    restore_sp(code, game_sp);
    code.ldh(A, at_high(library.current_bank));
    code.ld(at(library.paused_bank), A);
    code.jr(out);
}

// An object that no longer fits this VBlank is the first in the next, and so are palettes that no longer fit.
void define_present(Program& program, Library& library) {
    constexpr int last_line = 153;
    const Grading& grading = library.grading;
    const Label late = program.label(), objects = program.label();
    Code code = library.start_service(
        program, "lambent_present", "void lambent_present(void)",
        "Shows the finished pictures that this VBlank still has time for. Call it early in the VBlank handler, or\n"
        "at any time with the LCD off.",
        "Destroys: af, bc, de, hl");
    // The game may be in the middle of writing a palette.
    write_keeping(code, {reg::BCPS, reg::OCPS, reg::VBK}, [&] {
        code.ld(HL, grading.any_due);
        code.ld(A, at_HL_up);
        code.and_(at_HL);
        code.call(if_not_zero, grading.upload.label);
        code.call(Routine{objects});
        code.ld(A, at(grading.any_due));
        code.or_(A);
        code.call(if_not_zero, grading.upload.label);
    });
    code.ret();

    code.place(objects);
    library.write_each_object(code, library.first_to_present, [&] {
        code.inc(HL);
        code.inc(HL);
        code.ld(A, at_HL);
        code.dec(A);
        code.skip(if_not_zero, Runs::usually, [&] {
            code.ld(D, H);
            code.ld(E, L);
            code.ld(BC, record::lines - record::state);
            code.add(HL, BC);
            code.ldh(A, at_high(reg::LCDC));
            code.add(A);
            code.skip(if_no_carry, Runs::usually, [&] {
                code.ldh(A, at_high(reg::LY));
                code.cp(screen_height);
                code.jr(if_carry, late);
                code.add(at_HL);
                code.cp(last_line + 1);
                code.jr(if_no_carry, late);
            });
            code.xor_(A);
            code.ld(at_DE, A);
            code.inc(HL);
            code.call(library.call_through);
        });
    });
    code.ret();
    library.present_cycles = sm83::call_cycles + code.cycles();
    code.place(late);
    code.pop(HL);
    code.pop(BC);
    store_pointer(code, library.first_to_present, H, L);
    code.xor_(A);
    code.ld(at(grading.goes_first), A);
    code.ret();
}

}  // namespace lambent::gbc
