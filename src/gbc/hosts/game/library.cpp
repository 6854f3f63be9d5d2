#include "gbc/hosts/game/library.h"

#include <algorithm>

#include "gbc/hosts/game/library_parts.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {
namespace {

constexpr int first_light_height = 32, first_light_radius = 64;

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
        const Label jump = program.label();
        call.ldh(A, at_high(library.current_bank));
        call.push(AF);
        call.ld(A, at_HL_up);
        call.push(AF);
        follow_pointer(call);
        call.pop(AF);
        call.or_(A);
        call.skip(if_zero, Runs::usually, [&] { library.write_map_bank(call); });
        call.call(Routine{jump});
        library.leave = call.here("lambent_leave");
        call.ld(L, A);
        call.pop(AF);
        library.write_map_bank(call);
        call.ld(A, L);
        Code indirect(program, Region::rom0);
        indirect.place(jump);
        indirect.jp(HL);
        call.spend(indirect.cycles());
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

// lambent_reset gives these their first values. Code steps from one to the next, so their order matters.
struct ResetRam {
    Label zeros;
    int zero_bytes;
};

ResetRam reserve_reset_ram(Program& program, Library& library) {
    Code ram(program, Region::wram);
    const auto take = [&](const char* name, int size = 1) {
        const Label label = ram.here(std::string("lambent_") + name);
        ram.space(size);
        return label;
    };
    Grading& grading = library.grading;
    library.count = take("count");
    grading.any_due = take("any_due");
    grading.goes_first = take("palettes_go_first");
    library.paused_bank = take("paused_bank");
    grading.states = take("palette_states", Grading::palettes);
    grading.buffer = take("buffer", 2);
    grading.on_advance = take("on_advance");
    grading.fade = take("fade");
    grading.is_on = take("is_graded");
    grading.count = take("gradings");
    library.controls.given = take("given");
    library.handler = take("handler", record::far_pointer_size);
    library.light_place = take("light_place", 4);
    const int zero_bytes = ram.size();
    library.light_height = take("light_height");
    library.light_radius = take("light_radius");
    library.controls.brightness = take("brightness");
    library.controls.changes = take("changes");
    library.controls.light = take("light_color", 3);
    library.controls.ambient = take("ambient", 3);
    return {library.count, zero_bytes};
}

void define_reset(Program& program, Library& library, const ResetRam& ram) {
    Code code = library.start_service(
        program, "lambent_reset", "void lambent_reset(void)",
        "Forgets every object, and the light and the fade. Call it before anything else, and for each new scene.",
        "Destroys: af");
    code.push(BC);
    code.push(DE);
    code.push(HL);
    code.xor_(A);
    code.ld(HL, ram.zeros);
    code.repeat(B, ram.zero_bytes, [&] { code.ld(at_HL_up, A); });
    for (const int value : {first_light_height, first_light_radius, LightControls::plain_brightness}) {
        code.ld(A, value);
        code.ld(at_HL_up, A);
    }
    if (library.is_advance) {
        code.ld(A, at(library.is_advance));
        code.ld(at(library.grading.on_advance), A);
    }
    code.call(Routine{library.grading.refresh});
    code.pop(HL);
    code.pop(DE);
    code.pop(BC);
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

void define_far_calls(Program& program, Library& library) {
    Code code =
        library.start_service(program, "lambent_erase", "void lambent_erase(lambent_object_t *object)",
                              "Stops an object that has started, and puts back the cells of your map that it covered.",
                              "In: de = object\nDestroys: af, bc, de, hl");
    code.ld(HL, record::make_way);
    code.ld(B, H);
    code.add(HL, DE);
    code.jp(library.call_through.label);

    library.add_service(code, "lambent_hblank", "void lambent_hblank(void)",
                        "For the LYC interrupt: runs the handler of the hicolor object that started last, if any.",
                        "Destroys: af, bc, de, hl");
    code.ld(HL, library.handler);
    code.ld(A, at_HL);
    code.or_(A);
    code.ret(if_zero);
    code.jp(library.call_through.label);

    library.add_service(code, "lambent_start", "uint8_t lambent_start(uint8_t bank, lambent_init_t init)",
                        "Runs the init of an object that has nothing in bank 0. Its header gives these two.",
                        "In: a = bank, de = init\nOut: a\nDestroys: f, bc, de, hl");
    code.ld(H, D);
    code.ld(L, E);
    code.ld(E, A);
    code.ldh(A, at_high(library.current_bank));
    code.push(AF);
    code.call(library.far_jump);
    code.jp(library.leave);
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

Library::Library(Program& program, std::string current_bank_name, std::string advance_name)
    : current_bank(program.label(std::move(current_bank_name))),
      is_advance(advance_name.empty() ? Label{} : program.label(std::move(advance_name))),
      newcomer(program.reserve("lambent_newcomer", Region::wram, 5)),
      carried(program.reserve("lambent_carried", Region::wram, 2 * record::far_pointer_size)),
      turn(program.reserve("lambent_turn", Region::wram, 2)),
      first_to_present(program.reserve("lambent_first_to_present", Region::wram, 2)),
      steps(program.reserve("lambent_steps", Region::wram, 1)),
      saved_vram_bank(program.reserve("lambent_saved_vram_bank", Region::wram, 1)) {
    const ResetRam ram = reserve_reset_ram(program, *this);
    for (const auto define : {define_banking, define_stop, define_far_calls, define_set_view, define_set_light,
                              define_place_light, define_light_colors, define_grading, define_work, define_present}) {
        define(program, *this);
    }
    define_reset(program, *this, ram);
    std::rotate(services.begin(), services.end() - 1, services.end());
    first_carried_section = program.sections().size();
    first_carried_label = static_cast<std::uint32_t>(program.labels().size());
    for (std::uint32_t id = 1; id < first_carried_label; ++id) program[{id}].is_public = !program[{id}].name.empty();
    define_burst(program, *this);
    define_carried_light(program, *this);
}

Code Library::start_service(Program& program, const std::string& name, std::string prototype,
                            const std::string& summary, const std::string& registers) {
    Code code(program, Region::rom0);
    add_service(code, name, std::move(prototype), summary, registers);
    return code;
}

void Library::add_service(Code& code, const std::string& name, std::string prototype, const std::string& summary,
                          const std::string& registers) {
    const Label label = code.here(name);
    code.program()[label].description = summary + '\n' + registers;
    services.push_back({label, std::move(prototype), summary});
}

void Library::write_pause(Code& code) const {
    code.ld(A, at(steps));
    code.dec(A);
    code.ld(at(steps), A);
    code.call(if_zero, pause);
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
