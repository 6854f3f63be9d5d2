#include <cmath>

#include "gbc/hosts/game/aim.h"
#include "gbc/sprite_light.h"

namespace lambent::gbc {
namespace {

// From the light's coordinate at HL, takes a point's. Leaves the distance in the low register and all ones in the high
// one if the light's is less, or else goes to `far`.
void write_distance(Code& code, auto high, auto low, Label far) {
    code.ld(A, at_HL_up);
    code.sub(low);
    code.ld(low, A);
    code.ld(A, at_HL_up);
    code.sbc(high);
    code.ld(high, A);
    code.skip(if_zero, Runs::usually, [&] {
        code.inc(A);
        code.jr(if_not_zero, far);
        code.sub(low);
        code.jr(if_zero, far);
        code.ld(low, A);
    });
}

constexpr int rings = 16;

// Divides the distance in A by the radius in B, which is under 128, among `count` rings from `first` on. Each bit is a
// branch, which is quicker than keeping it. Returns with that ring's light added to the direction in D.
void write_choose_ring(Code& code, int first, int count) {
    const auto light_in = [](int ring) {
        const double share = static_cast<double>(ring) / rings;
        const auto level = static_cast<int>(std::lround(SpriteLight::brightest * (1 - share * share)));
        return SpriteLight{0, ring < 2, level}.byte();
    };
    if (light_in(first) == light_in(first + count - 1)) {
        code.ld(A, light_in(first));
        code.or_(D);
        return code.ret();
    }
    const Label outer = code.program().label();
    code.add(A);
    code.cp(B);
    code.jr(if_no_carry, outer);
    write_choose_ring(code, first, count / 2);
    code.place(outer);
    if (count > 2) code.sub(B);
    write_choose_ring(code, first + count / 2, count / 2);
}

}  // namespace

Routine define_sprite_light(Program& program, Label place, Label radius) {
    Bytes directions;
    // By whether the light is to the left, is above, is further up or down than across, and is near a diagonal.
    for (int i = 0; i < 16; ++i) {
        const int in_quadrant = i & 1 ? 1 : i & 2 ? 2 : 0, in_half = i & 8 ? 4 - in_quadrant : in_quadrant;
        directions.push_back((i & 4 ? in_half : -in_half) & 7);
    }
    const Label direction_table = program.add_data({}, Region::rom0, directions);

    Code code(program, Region::rom0);
    const Label far = code.here();
    code.xor_(A);
    code.ret();
    const Label start = code.here("lambent_sprite_light");
    code.ld(HL, place);
    write_distance(code, D, E, far);
    write_distance(code, B, C, far);
    code.ld(A, D);
    code.and_(1);
    code.rl(B);
    code.rla();
    code.ld(D, A);
    code.ld(A, E);
    code.cp(C);
    code.skip(if_no_carry, Runs::usually, [&] {
        code.ld(E, C);
        code.ld(C, A);
    });
    code.rl(D);
    // With three eighths of the shorter side: that is what it adds to the distance, and at 22.5 degrees the longer is
    // that much more than twice the shorter.
    code.ld(A, C);
    code.srl(A);
    code.add(C);
    code.rra();
    code.srl(A);
    code.ld(B, A);
    code.ld(A, E);
    code.sub(C);
    code.sub(B);
    code.skip(if_carry, Runs::usually, [&] { code.cp(C); });
    code.ld(A, D);
    code.rla();
    write_index(code, direction_table);
    code.ld(D, at_HL);
    code.ld(A, B);
    code.add(E);
    code.jr(if_carry, far);
    code.ld(HL, radius);
    code.ld(B, at_HL);
    code.cp(B);
    code.jr(if_no_carry, far);
    code.bit(7, B);
    code.skip(if_zero, Runs::rarely, [&] {
        code.srl(A);
        code.srl(B);
    });
    write_choose_ring(code, 0, rings);
    return {start};
}

}  // namespace lambent::gbc
