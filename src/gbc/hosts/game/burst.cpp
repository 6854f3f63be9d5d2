#include "gbc/hosts/game/library_parts.h"

namespace lambent::gbc {
namespace {

constexpr int drawing_or_about_to = 2;  // in STAT

// Copies C + 1 blocks, or sets carry. Only code that saw mode 3 end knows that a whole HBlank is left.
// Returns the code's cycles at its first look at the LCD, and at the start of HBlank.
std::pair<int, int> write_try_copy(Code& code, Label not_drawing, Label copy) {
    code.ldh(A, at_high(reg::STAT));
    const int looked = code.cycles();
    code.and_(drawing_or_about_to);
    code.jr(if_zero, not_drawing);
    const int polling = code.cycles();
    code.loop(1, if_not_zero, [&] {
        code.ldh(A, at_high(reg::STAT));
        code.and_(drawing_or_about_to);
    });
    code.place(copy);
    code.ld(A, C);
    code.ldh(at_high(reg::HDMA5), A);
    return {looked, polling};
}

// Goes to `copy`, with carry clear, if the LCD is off or in VBlank. The last line of that may be nearly over.
void write_unless_idle(Code& code, Label copy) {
    code.ldh(A, at_high(reg::LCDC));
    code.add(A);
    code.jr(if_no_carry, copy);
    code.ldh(A, at_high(reg::LY));
    code.sub(screen_height);
    code.cp(9);
    code.ccf();
    code.jr(if_no_carry, copy);
}

}  // namespace

// Ten sprites and the window leave 167 dots between two modes 3. Four blocks take 128, and polling 30 at double speed
// but 60 at single, where a longer burst is therefore cut in two.
void define_burst(Program& program, Library& library) {
    const Routine try_copy = define_routine(program, "lambent_try_copy", [&](Code& code) {
        const Label not_drawing = program.label(), copy = program.label(), again = code.here();
        write_try_copy(code, not_drawing, copy);
        code.ret();
        code.place(not_drawing);
        write_unless_idle(code, copy);
        // Aiming again takes about a line at single speed, and could arrive in HBlank every time.
        code.ldh(A, at_high(reg::STAT));
        code.and_(3);
        code.dec(A);
        code.jr(if_not_zero, again);
        code.scf();
    });

    Code code(program, Region::rom0);
    const Label single_speed = program.label(), not_drawing = program.label(), copy = program.label();
    library.burst.label = code.here("lambent_burst");
    code.ldh(at_high(reg::VBK), A);
    code.ldh(A, at_high(reg::KEY1));
    code.add(A);
    code.jr(if_no_carry, single_speed);
    const auto [looked, polling] = write_try_copy(code, not_drawing, copy);
    const Label leave = code.here();
    code.ld(A, at(library.saved_vram_bank));
    code.ldh(at_high(reg::VBK), A);
    code.reti();
    library.burst_lead_cycles = sm83::call_cycles + looked;
    library.burst_tail_cycles = code.cycles() - polling;

    code.place(not_drawing);
    write_unless_idle(code, copy);
    code.jr(leave);

    code.place(single_speed);
    code.ld(A, C);
    code.cp(Library::burst_blocks - 1);
    code.skip(if_no_carry, Runs::rarely, [&] {
        code.call(try_copy);
        code.jr(leave);
    });
    code.ld(C, Library::burst_blocks / 2 - 1);
    code.call(try_copy);
    code.jr(if_carry, leave);
    code.loop(1, if_carry, [&] { code.call(try_copy); });
    code.jr(leave);
}

}  // namespace lambent::gbc
