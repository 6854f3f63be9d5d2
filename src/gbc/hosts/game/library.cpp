#include "gbc/hosts/game/library.h"

#include "gbc/hosts/game/library_parts.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {
namespace {

constexpr int first_light_height = 32;

// Unless E is 0.
void write_map_bank_e(Code& code, const Library& library) {
    code.ld(A, E);
    code.or_(A);
    code.skip(if_zero, Runs::usually, [&] { library.write_map_bank(code); });
}

void define_banking(Program& program, Library& library) {
    Code code(program, Region::rom0);
    library.jump_through.label = code.here("lambent_jump_through");
    code.ld(A, at_HL_up);
    code.ld(E, A);
    follow_pointer(code);
    const int through = code.cycles();
    library.far_jump.label = code.here("lambent_far_jump");
    write_map_bank_e(code, library);
    code.jp(HL);
    library.jump_through.cycles = code.cycles();
    library.far_jump.cycles = code.cycles() - through;

    library.call_through = define_routine(program, "lambent_call_through", [&](Code& call) {
        call.ldh(A, at_high(library.current_bank));
        call.push(AF);
        call.call(library.jump_through);
        call.pop(BC);
        call.ld(C, A);
        call.ld(A, B);
        library.write_map_bank(call);
        call.ld(A, C);
    });
    library.copy = define_routine(program, "lambent_copy", [&](Code& copy) {
        copy.push(DE);
        copy.ld(E, A);
        copy.ldh(A, at_high(library.current_bank));
        copy.ld(D, A);
        write_map_bank_e(copy, library);
        copy.ld(A, D);
        copy.pop(DE);
        copy.push(AF);
        write_copy(copy);
        copy.pop(AF);
        library.write_map_bank(copy);
    });
}

void define_reset(Program& program, Library& library) {
    Code code = library.start_service(program, "lambent_reset", "void lambent_reset(void)",
                                      "Forgets every object. Call it before anything else, and for each new scene.",
                                      "Destroys: af");
    code.xor_(A);
    code.ld(at(library.count), A);
    code.ld(at(library.paused_bank), A);
    store(code, library.light_height, first_light_height);
    code.ret();
}

void define_stop(Program& program, Library& library) {
    Code code = library.start_service(program, "lambent_stop", "void lambent_stop(lambent_object_t *object)",
                                      "Leaves an object as it is on the screen, until its init is called again.",
                                      "In: de = object\nDestroys: af, hl");
    code.ld(HL, record::state);
    code.add(HL, DE);
    code.ld(at_HL, record::stopped);
    code.ld(HL, library.turn);
    code.ld(A, at_HL_up);
    code.xor_(E);
    code.ret(if_not_zero);
    code.ld(A, at_HL);
    code.xor_(D);
    code.ret(if_not_zero);
    code.ld(at(library.paused_bank), A);
    code.ret();
    library.stop = {library.services.back().label, code.cycles()};
}

void define_set_view(Program& program, Library& library) {
    Code code = library.start_service(program, "lambent_set_view",
                                      "void lambent_set_view(lambent_object_t *object, uint8_t view)",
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

}  // namespace

Library::Library(Program& program, std::string current_bank_name)
    : current_bank(program.label(std::move(current_bank_name))),
      light_height(program.reserve("lambent_light_height", Region::wram, 1)),
      count(program.reserve("lambent_count", Region::wram, 1)),
      turn(program.reserve("lambent_turn", Region::wram, 2)),
      first_to_present(program.reserve("lambent_first_to_present", Region::wram, 2)),
      paused_bank(program.reserve("lambent_paused_bank", Region::wram, 1)),
      steps(program.reserve("lambent_steps", Region::wram, 1)),
      saved_vram_bank(program.reserve("lambent_saved_vram_bank", Region::wram, 1)) {
    for (const auto define : {define_banking, define_burst, define_reset, define_stop, define_set_view,
                              define_set_light, define_place_light, define_work, define_present}) {
        define(program, *this);
    }
    for (std::uint32_t id = 1; id < program.labels().size(); ++id)
        program[{id}].is_public = !program[{id}].name.empty();
}

Code Library::start_service(Program& program, const std::string& name, std::string prototype,
                            const std::string& summary, const std::string& registers) {
    Code code(program, Region::rom0);
    const Label label = code.here(name);
    program[label].description = summary + '\n' + registers;
    services.push_back({label, std::move(prototype), summary});
    return code;
}

// The game's record of the bank comes first, so that an interrupt in between restores the right one.
void Library::write_map_bank(Code& code) const {
    code.ldh(at_high(current_bank), A);
    code.ld(at(rom_bank_select), A);
}

void Library::write_each_object(Code& code, Label first, const std::function<void()>& body) const {
    code.ld(A, at(count));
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

}  // namespace lambent::gbc
