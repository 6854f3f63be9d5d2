#include "gbc/hosts/game/aim.h"
#include "gbc/hosts/game/library_parts.h"

namespace lambent::gbc {
namespace {

void write_store_light(Code& code, auto azimuth, auto zenith) {
    for (int i = 0; i < record::wanted; ++i) code.inc(HL);
    code.ld(at_HL, azimuth);
    code.inc(HL);
    code.ld(at_HL, zenith);
}

}  // namespace

void define_set_light(Program& program, Library& library) {
    Code code = library.start_service(
        program, "lambent_set_light", "void lambent_set_light(uint8_t azimuth, uint8_t zenith)",
        "Lights every object from one direction. Angles are 256 to the turn. The azimuth is 0 to the right and 64\n"
        "above; the zenith is 0 from the player, 64 from the side and 128 from behind.",
        "In: a = azimuth, e = zenith\nDestroys: af, bc, d, hl");
    code.ld(D, A);
    library.write_each_object(code, library.turn, [&] { write_store_light(code, D, E); });
    code.ret();
}

void define_place_light(Program& program, Library& library) {
    const Routine aim = define_aim(program, library.light_height);
    const Label x = program.reserve("lambent_light_x", Region::wram, 2),
                y = program.reserve("lambent_light_y", Region::wram, 2);
    Code code = library.start_service(
        program, "lambent_place_light", "void lambent_place_light(int16_t x, int16_t y)",
        "Lights each object from a point on the screen, by its own x and y. The light is lambent_light_height\n"
        "pixels towards the player, and may be up to 8191 from an object.",
        "In: de = x, bc = y\nDestroys: af, bc, de, hl");
    store_pointer(code, x, D, E);
    store_pointer(code, y, B, C);
    library.write_each_object(code, library.turn, [&] {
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

}  // namespace lambent::gbc
