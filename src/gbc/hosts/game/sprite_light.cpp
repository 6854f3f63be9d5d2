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

}  // namespace

Routine define_sprite_light(Program& program, Label place, Label radius) {
    constexpr int rings = 16;
    Bytes levels, directions;
    for (int ring = rings - 1; ring >= 0; --ring) {
        const double share = static_cast<double>(ring) / rings;
        const auto level = static_cast<int>(std::lround(SpriteLight::brightest * (1 - share * share)));
        levels.push_back(SpriteLight{0, ring < 2, level}.byte());
    }
    // By whether the light is to the left, is above, is further up or down than across, and is near an axis.
    for (int i = 0; i < 16; ++i) {
        const int in_quadrant = !(i & 1) ? 1 : i & 2 ? 2 : 0, in_half = i & 8 ? 4 - in_quadrant : in_quadrant;
        directions.push_back((i & 4 ? in_half : -in_half) & 7);
    }
    const Label level_table = program.add_data({}, Region::rom0, levels);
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
    // Three eighths is near both the tangent of 22.5 degrees, and what the shorter side adds to a distance.
    const auto three_eighths = [&](auto length) {
        code.ld(A, length);
        code.srl(A);
        code.add(length);
        code.rra();
        code.srl(A);
    };
    three_eighths(E);
    code.ld(B, A);
    code.ld(A, C);
    code.cp(B);
    code.rl(D);
    three_eighths(C);
    code.add(E);
    code.jr(if_carry, far);
    code.ld(HL, radius);
    code.ld(B, at_HL);
    code.cp(B);
    code.jr(if_no_carry, far);
    // Four bits of the distance over the radius, each inverted.
    code.ld(C, 0);
    for (int bit = 0; bit < 4; ++bit) {
        const Label subtract = program.label(), next = program.label();
        code.add(A);
        code.jr(if_carry, subtract);
        code.cp(B);
        code.jr(if_carry, next);
        code.place(subtract);
        code.sub(B);
        code.or_(A);
        code.place(next);
        code.rl(C);
    }
    code.ld(A, C);
    write_index(code, level_table);
    code.ld(B, at_HL);
    code.ld(A, D);
    write_index(code, direction_table);
    code.ld(A, at_HL);
    code.or_(B);
    code.ret();
    return {start, code.cycles()};
}

}  // namespace lambent::gbc
