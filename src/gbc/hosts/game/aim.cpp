#include "gbc/hosts/game/aim.h"

#include <cmath>

#include "gbc/angles.h"

namespace lambent::gbc {
namespace {

// Lengths are held as logarithms with 16 steps to the octave, so that a ratio is a difference.
constexpr int widest_ratio = 95;

Routine define_table(Program& program, std::string name, int size, auto value_at) {
    Bytes bytes;
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(std::lround(value_at(i))));
    const Label table = program.add_data({}, Region::rom0, bytes);
    return define_routine(program, std::move(name), [&](Code& code) {
        write_index(code, table);
        code.ld(A, at_HL);
    });
}

// From the signed HL to A, through B. Shifts the sign into C.
Routine define_logarithm(Program& program) {
    const Routine fraction =
        define_table(program, "lambent_log_fraction", 16, [](int i) { return 16 * std::log2(1 + i / 16.0); });
    return define_routine(program, "lambent_log", [&](Code& code) {
        code.ld(A, H);
        code.add(A);
        code.rl(C);
        code.bit(7, H);
        code.skip(if_zero, Runs::usually, [&] {
            code.xor_(A);
            code.sub(L);
            code.ld(L, A);
            code.sbc(A);
            code.sub(H);
            code.ld(H, A);
        });
        code.ld(A, H);
        code.or_(L);
        code.ret(if_zero);
        code.ld(A, 16);
        code.loop(16, if_no_carry, [&] {
            code.sub(16);
            code.add(HL, HL);
        });
        code.ld(B, A);
        code.ld(A, H);
        code.swap(A);
        code.and_(15);
        code.call(fraction);
        code.add(B);
    });
}

// Takes the logarithms of a triangle's opposite side in A and its adjacent side in E. Leaves its angle in A, and the
// logarithm of its hypotenuse in D.
Routine define_triangle(Program& program) {
    const Routine angle = define_table(program, "lambent_angle", widest_ratio + 1,
                                       [](int i) { return std::atan(std::exp2(i / -16.0)) / radians_per_step; });
    const Routine stretch = define_table(program, "lambent_stretch", widest_ratio / 4 + 1,
                                         [](int i) { return 8 * std::log2(1 + std::exp2((i + 0.375) / -2)); });
    return define_routine(program, "lambent_triangle", [&](Code& code) {
        code.ld(D, A);
        code.sub(E);
        code.push(AF);
        code.skip(if_no_carry, Runs::usually, [&] {
            code.ld(D, E);
            code.cpl();
            code.inc(A);
        });
        code.cp(widest_ratio);
        code.skip(if_carry, Runs::usually, [&] { code.ld(A, widest_ratio); });
        code.ld(E, A);
        code.srl(A);
        code.srl(A);
        code.call(stretch);
        code.add(D);
        code.ld(D, A);
        code.ld(A, E);
        code.call(angle);
        code.ld(E, A);
        code.pop(AF);
        code.ld(A, E);
        code.ret(if_carry);
        code.ld(A, 64);
        code.sub(E);
    });
}

}  // namespace

Routine define_aim(Program& program, Label height) {
    const Routine logarithm = define_logarithm(program);
    const Routine triangle = define_triangle(program);
    return define_routine(program, "lambent_aim", [&](Code& code) {
        code.call(logarithm);
        code.push(AF);
        code.ld(H, D);
        code.ld(L, E);
        code.call(logarithm);
        code.ld(E, A);
        code.pop(AF);
        code.call(triangle);
        // Mirrors the angle from left to right, and then from top to bottom.
        for (const int axis : {0, 1}) {
            code.bit(axis, C);
            code.skip(if_zero, Runs::usually, [&] {
                code.cpl();
                code.add(axis == 0 ? 129 : 1);
            });
        }
        code.push(AF);
        code.ld(A, at(height));
        code.ld(L, A);
        code.ld(H, 0);
        code.call(logarithm);
        code.ld(E, A);
        code.ld(A, D);
        code.call(triangle);
        code.ld(D, A);
        code.pop(AF);
        code.ld(E, A);
    });
}

}  // namespace lambent::gbc
