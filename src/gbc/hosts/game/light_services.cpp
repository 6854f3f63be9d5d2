#include "gbc/hosts/game/aim.h"
#include "gbc/hosts/game/library_parts.h"

namespace lambent::gbc {
namespace {

// From HL on a record. `body` finds it on the wanted pose.
void write_if_directed(Code& code, const std::function<void()>& body) {
    for (int i = 0; i < record::has_own_light; ++i) code.inc(HL);
    code.ld(A, at_HL_up);
    code.or_(A);
    code.skip(if_not_zero, Runs::usually, body);
}

void write_store_light(Code& code, auto azimuth, auto zenith) {
    code.ld(at_HL, azimuth);
    code.inc(HL);
    code.ld(at_HL, zenith);
}

void write_aim_object(Code& code, const Routine& aim, Value x, Value y) {
    code.push(HL);
    code.ld(DE, record::x - record::wanted);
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
}

}  // namespace

void define_set_light(Program& program, Library& library) {
    Code code = library.start_service(
        program, "lambent_set_light", "void lambent_set_light(uint8_t azimuth, uint8_t zenith)",
        "Lights every object from one direction. Angles are 256 to the turn. The azimuth is 0 to the right and 64\n"
        "above; the zenith is 0 from the player, 64 from the side and 128 from behind.",
        "In: a = azimuth, e = zenith\nDestroys: af, bc, d, hl");
    code.ld(D, A);
    library.write_each_object(code, library.turn,
                              [&] { write_if_directed(code, [&] { write_store_light(code, D, E); }); });
    code.ret();
}

// D holds the setting's bit of `given`. Only a new value makes the objects draw.
void define_light_colors(Program& program, Library& library) {
    const LightControls& controls = library.controls;
    const Label color = program.label(), last = program.label(), put = program.label();
    const std::string color_registers = "In: e = red, b = green, c = blue\nDestroys: af, d, hl";
    Code code = library.start_service(
        program, "lambent_set_brightness", "void lambent_set_brightness(uint8_t brightness)",
        "Dims or brightens the light, but not the ambient. 0 is out, 128 is as it was, and 255 looks twice as bright.",
        "In: a = brightness\nDestroys: af, d, hl");
    const auto choose = [&](Label setting, int bit) {
        code.ld(HL, setting);
        code.ld(D, 1 << bit);
    };
    choose(controls.brightness, LightControls::brightness_bit);
    code.jr(last);
    library.add_service(code, "lambent_set_ambient", "void lambent_set_ambient(uint32_t rgb)",
                        "Sets the colour of the light that reaches everywhere, as 0xRRGGBB.", color_registers);
    choose(controls.ambient, LightControls::ambient_bit);
    code.jr(color);
    library.add_service(code, "lambent_set_light_color", "void lambent_set_light_color(uint32_t rgb)",
                        "Sets the light's colour, as 0xRRGGBB.", color_registers);
    choose(controls.light, LightControls::light_bit);
    code.place(color);
    code.ld(A, E);
    code.call(Routine{put});
    code.ld(A, B);
    code.call(Routine{put});
    code.ld(A, C);
    code.place(last);
    code.call(Routine{put});
    code.ld(HL, controls.given);
    code.ld(A, at_HL);
    code.or_(D);
    code.place(put);
    code.cp(at_HL);
    code.ld(at_HL_up, A);
    code.ret(if_zero);
    code.push(HL);
    code.ld(HL, controls.changes);
    code.inc(at_HL);
    code.pop(HL);
    code.ret();
}

void define_place_light(Program& program, Library& library) {
    Code code = library.start_service(
        program, "lambent_place_light", "void lambent_place_light(int16_t x, int16_t y)",
        "Lights each object from a point on the screen, by its own x and y. The light is lambent_light_height\n"
        "pixels towards the player, and may be up to 8191 from an object.",
        "In: de = x, bc = y\nDestroys: af, bc, de, hl");
    code.ld(HL, library.light_place);
    const auto put = [&](auto byte) {
        code.ld(A, byte);
        code.ld(at_HL_up, A);
    };
    put(E);
    put(D);
    put(C);
    code.ld(at_HL, B);
    code.ld(HL, library.carried);
    // Unless an object has started, there is no such routine.
    const Label call = code.here();
    code.ld(A, at(library.count));
    code.or_(A);
    code.jp(if_not_zero, library.call_through.label);
    code.ret();

    library.add_service(code, "lambent_light_at", "uint8_t lambent_light_at(int16_t x, int16_t y)",
                        "Gives the light that reaches a point from lambent_place_light's, for a sprite. It fades to\n"
                        "nothing at lambent_light_radius pixels.",
                        "In: de = x, bc = y\nOut: a\nDestroys: f, bc, de, hl");
    code.ld(HL, library.carried + record::far_pointer_size);
    code.jr(call);
}

void define_carried_light(Program& program, Library& library) {
    const Routine aim = define_aim(program, library.light_height);
    library.aim_objects = define_routine(program, "lambent_aim_objects", [&](Code& code) {
        library.write_each_object(code, library.turn, [&] {
            write_if_directed(code, [&] { write_aim_object(code, aim, library.light_place, library.light_place + 2); });
        });
    });
    library.sprite_light = define_sprite_light(program, library.light_place, library.light_radius);
}

}  // namespace lambent::gbc
