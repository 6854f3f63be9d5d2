#include "gbc/guest/library.h"

#include "gbc/guest/aim.h"
#include "gbc/guest/burst.h"
#include "gbc/runtime/runtime.h"

namespace lambent::gbc {
namespace {

constexpr int first_light_height = 32;

class LibraryWriter {
public:
    LibraryWriter(Program& program, Library& library) : program_(program), library_(library) {
        library.light_height = variable("lambent_light_height", 1);
        library.count = variable("lambent_count", 1);
        library.turn = variable("lambent_turn", 2);
        library.first_to_present = variable("lambent_first_to_present", 2);
        library.steps = variable("lambent_steps", 1);
        library.saved_vram_bank = variable("lambent_saved_vram_bank", 1);
    }

    void write() {
        write_banking();
        define_burst(program_, library_);
        write_reset();
        write_stop();
        write_set_view();
        write_set_light();
        write_place_light();
        write_work();
        write_present();
    }

private:
    Label variable(std::string name, int size) { return program_.reserve(std::move(name), Region::wram, size); }

    Code start_service(const std::string& name, std::string prototype, const std::string& summary,
                       const std::string& registers) {
        Code code(program_, Region::rom0);
        const Label label = code.here(name);
        program_[label].description = summary + '\n' + registers;
        library_.services.push_back({label, std::move(prototype), summary});
        return code;
    }

    // The game's record of the bank comes first, so that an interrupt in between restores the right one.
    void write_map_bank(Code& code) const {
        code.ldh(at_high(library_.current_bank), A);
        code.ld(at(rom_bank_select), A);
    }

    void write_map_bank_e(Code& code) const {
        code.ld(A, E);
        code.or_(A);
        code.skip(if_zero, Runs::usually, [&] { write_map_bank(code); });
    }

    // Runs `body` with HL on each object from the one that `first` names. It may change any register.
    void write_each_object(Code& code, Label first, auto body) const {
        code.ld(A, at(library_.count));
        code.or_(A);
        code.ret(if_zero);
        code.ld(B, A);
        load_pointer(code, first);
        code.loop(1, if_not_zero, [&] {
            code.push(BC);
            code.push(HL);
            body();
            code.pop(HL);
            code.pop(BC);
            follow_pointer(code);
            code.dec(B);
        });
    }

    void write_banking() {
        Code code(program_, Region::rom0);
        library_.jump_through.label = code.here("lambent_jump_through");
        code.ld(A, at_HL_up);
        code.ld(E, A);
        follow_pointer(code);
        const int through = code.cycles();
        library_.far_jump.label = code.here("lambent_far_jump");
        write_map_bank_e(code);
        code.jp(HL);
        library_.jump_through.cycles = code.cycles();
        library_.far_jump.cycles = code.cycles() - through;

        library_.call_through = define_routine(program_, "lambent_call_through", [&](Code& call) {
            call.ldh(A, at_high(library_.current_bank));
            call.push(AF);
            call.call(library_.jump_through);
            call.pop(BC);
            call.ld(C, A);
            call.ld(A, B);
            write_map_bank(call);
            call.ld(A, C);
        });
        library_.copy = define_routine(program_, "lambent_copy", [&](Code& copy) {
            copy.push(DE);
            copy.ld(E, A);
            copy.ldh(A, at_high(library_.current_bank));
            copy.ld(D, A);
            write_map_bank_e(copy);
            copy.ld(A, D);
            copy.pop(DE);
            copy.push(AF);
            write_copy(copy);
            copy.pop(AF);
            write_map_bank(copy);
        });
    }

    void write_reset() {
        Code code = start_service("lambent_reset", "void lambent_reset(void)",
                                  "Forgets every object. Call it before anything else, and for each new scene.",
                                  "Destroys: af");
        code.xor_(A);
        code.ld(at(library_.count), A);
        code.ld(at(paused_bank_), A);
        store(code, library_.light_height, first_light_height);
        code.ret();
    }

    void write_stop() {
        Code code = start_service("lambent_stop", "void lambent_stop(lambent_object_t *object)",
                                  "Leaves an object as it is on the screen, until its init is called again.",
                                  "In: de = object\nDestroys: af, hl");
        code.ld(HL, record::state);
        code.add(HL, DE);
        code.ld(at_HL, record::stopped);
        code.ld(HL, library_.turn);
        code.ld(A, at_HL_up);
        code.xor_(E);
        code.ret(if_not_zero);
        code.ld(A, at_HL);
        code.xor_(D);
        code.ret(if_not_zero);
        code.ld(at(paused_bank_), A);
        code.ret();
        library_.stop = {library_.services.back().label, code.cycles()};
    }

    void write_set_view() {
        Code code = start_service("lambent_set_view", "void lambent_set_view(lambent_object_t *object, uint8_t view)",
                                  "Chooses an object's view. Numbers past the last one go round again.",
                                  "In: de = object, a = view\nDestroys: af, hl");
        code.ld(HL, record::views);
        code.add(HL, DE);
        code.loop(1, if_no_carry, [&] { code.sub(at_HL); });
        code.add(at_HL);
        code.ld(HL, record::wanted + 2);
        code.add(HL, DE);
        code.ld(at_HL, A);
        code.ret();
    }

    static void write_store_light(Code& code, auto azimuth, auto zenith) {
        for (int i = 0; i < record::wanted; ++i) code.inc(HL);
        code.ld(at_HL, azimuth);
        code.inc(HL);
        code.ld(at_HL, zenith);
    }

    void write_set_light() {
        Code code = start_service(
            "lambent_set_light", "void lambent_set_light(uint8_t azimuth, uint8_t zenith)",
            "Lights every object from one direction. Angles are 256 to the turn. The azimuth is 0 to the right and 64\n"
            "above; the zenith is 0 from the player, 64 from the side and 128 from behind.",
            "In: a = azimuth, e = zenith\nDestroys: af, bc, d, hl");
        code.ld(D, A);
        write_each_object(code, library_.turn, [&] { write_store_light(code, D, E); });
        code.ret();
    }

    void write_place_light() {
        const Routine aim = define_aim(program_, library_.light_height);
        const Label x = variable("lambent_light_x", 2), y = variable("lambent_light_y", 2);
        Code code = start_service(
            "lambent_place_light", "void lambent_place_light(int16_t x, int16_t y)",
            "Lights each object from a point on the screen, by its own x and y. The light is lambent_light_height\n"
            "pixels towards the player, and may be up to 8191 from an object.",
            "In: de = x, bc = y\nDestroys: af, bc, de, hl");
        store_pointer(code, x, D, E);
        store_pointer(code, y, B, C);
        write_each_object(code, library_.turn, [&] {
            code.push(HL);
            code.ld(DE, record::x);
            code.add(HL, DE);
            code.ld(A, at(x));
            code.sub(at_HL);
            code.ld(E, A);
            code.inc(HL);
            code.ld(A, at(x + 1));
            code.sbc(at_HL);
            code.ld(D, A);
            code.inc(HL);
            code.ld(A, at_HL_up);
            code.ld(B, at_HL);
            code.ld(HL, y);
            code.sub(at_HL);
            code.ld(C, A);
            code.inc(HL);
            code.ld(A, B);
            code.sbc(at_HL);
            code.ld(H, A);
            code.ld(L, C);
            code.call(aim);
            code.pop(HL);
            write_store_light(code, E, D);
        });
        code.ret();
    }

    // With HL on `wanted`, makes that pose the drawn one. Clears Z if they differed. Keeps B.
    static void write_take_pose(Code& code) {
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
    }

    void write_work() {
        const Label game_sp = variable("lambent_game_sp", 2), paused_sp = variable("lambent_paused_sp", 2);
        const Label resume = program_.label(), next = program_.label(), out = program_.label();
        const Label start = program_.label();
        Code code = start_service(
            "lambent_work", "uint8_t lambent_work(uint8_t steps)",
            "Draws the objects whose view or light has changed, in turn, for at most so many steps. Returns the steps\n"
            "that it did not need. It turns interrupts on, and no interrupt handler may call it.",
            "In: a = steps\nOut: a = steps left\nDestroys: f, bc, de, hl");
        code.or_(A);
        code.ret(if_zero);
        code.ld(at(library_.steps), A);
        code.ldh(A, at_high(reg::VBK));
        code.ld(at(library_.saved_vram_bank), A);
        code.ldh(A, at_high(library_.current_bank));
        code.push(AF);
        code.ld(at(game_sp), SP);
        code.ld(A, at(paused_bank_));
        code.or_(A);
        code.jr(if_not_zero, resume);
        code.ld(A, at(library_.count));
        code.or_(A);
        code.jr(if_zero, out);

        // B counts the objects that are still to be asked.
        code.ld(B, A);
        const Label ask = code.here();
        load_pointer(code, library_.turn);
        follow_pointer(code);
        store_pointer(code, library_.turn, H, L);
        code.inc(HL);
        code.inc(HL);
        code.ld(A, at_HL_up);
        code.or_(A);
        code.jr(if_not_zero, next);
        write_take_pose(code);
        code.jr(if_not_zero, start);
        code.place(next);
        code.dec(B);
        code.jr(if_not_zero, ask);
        code.place(out);
        code.pop(AF);
        write_map_bank(code);
        code.ld(A, at(library_.steps));
        code.ret();

        code.place(start);
        code.ld(A, at_HL_up);
        write_map_bank(code);
        code.ld(A, at_HL_up);
        code.ld(E, A);
        code.ld(A, at_HL_up);
        code.ld(D, A);
        follow_pointer(code);
        code.ld(SP, HL);
        code.push(DE);
        code.ret();

        library_.done = code.here("lambent_done");
        restore_sp(code, game_sp);
        load_pointer(code, library_.turn);
        code.inc(HL);
        code.inc(HL);
        static_assert(record::ready == record::idle + 1);
        code.inc(at_HL);
        code.ld(HL, library_.steps);
        code.dec(at_HL);
        code.jr(if_zero, out);
        code.ld(A, at(library_.count));
        code.ld(B, A);
        code.jr(next);
        library_.work_cycles = sm83::call_cycles + code.cycles() + 16;

        code.place(resume);
        write_map_bank(code);
        code.xor_(A);
        code.ld(at(paused_bank_), A);
        restore_sp(code, paused_sp);
        code.pop(HL);
        code.pop(DE);
        code.pop(BC);
        code.ret();

        library_.pause = code.here("lambent_pause");
        code.push(BC);
        code.push(DE);
        code.push(HL);
        code.ld(at(paused_sp), SP);
        restore_sp(code, game_sp);
        code.ldh(A, at_high(library_.current_bank));
        code.ld(at(paused_bank_), A);
        code.jr(out);
    }

    // An object that no longer fits this VBlank is the first in the next.
    void write_present() {
        constexpr int last_line = 153;
        const Label late = program_.label();
        Code code = start_service(
            "lambent_present", "void lambent_present(void)",
            "Shows the finished pictures that this VBlank still has time for. Call it early in the VBlank handler, or\n"
            "at any time with the LCD off.",
            "Destroys: af, bc, de, hl");
        write_each_object(code, library_.first_to_present, [&] {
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
                write_show(code);
            });
        });
        code.ret();
        library_.present_cycles = sm83::call_cycles + code.cycles();
        code.place(late);
        code.pop(HL);
        code.pop(BC);
        store_pointer(code, library_.first_to_present, H, L);
        code.ret();
    }

    // The game may be in the middle of writing a palette.
    void write_show(Code& code) const {
        code.ldh(A, at_high(reg::BCPS));
        code.ld(B, A);
        code.ldh(A, at_high(reg::OCPS));
        code.ld(C, A);
        code.push(BC);
        code.ldh(A, at_high(reg::VBK));
        code.ld(B, A);
        code.ldh(A, at_high(library_.current_bank));
        code.ld(C, A);
        code.push(BC);
        code.call(library_.jump_through);
        code.pop(BC);
        code.ld(A, C);
        write_map_bank(code);
        code.ld(A, B);
        code.ldh(at_high(reg::VBK), A);
        code.pop(BC);
        code.ld(A, C);
        code.ldh(at_high(reg::OCPS), A);
        code.ld(A, B);
        code.ldh(at_high(reg::BCPS), A);
    }

    Program& program_;
    Library& library_;
    Label paused_bank_ = variable("lambent_paused_bank", 1);  // 0 unless a picture is half drawn
};

}  // namespace

Library::Library(Program& program, std::string current_bank_name)
    : current_bank(program.label(std::move(current_bank_name))) {
    LibraryWriter(program, *this).write();
    for (std::uint32_t id = 1; id < program.labels().size(); ++id)
        program[{id}].is_public = !program[{id}].name.empty();
}

}  // namespace lambent::gbc
