#pragma once

#include <array>
#include <cstdint>

namespace lambent::sm83 {

// clang-format off
enum class Mnemonic : std::uint8_t {
    unused,
    add, adc, sub, sbc, and_, xor_, or_, cp,
    rlc, rrc, rl, rr, sla, sra, swap, srl, bit, res, set,
    rlca, rrca, rla, rra, daa, cpl, scf, ccf,
    ld, ldh, inc, dec, push, pop, jr, jp, call, ret, reti, rst, nop, stop, halt, di, ei,
};

enum class Operand : std::uint8_t {
    none,
    b, c, d, e, h, l, at_hl, a,
    bc, de, hl, sp, af,
    at_bc, at_de, at_hl_up, at_hl_down, at_high_c,
    if_not_zero, if_zero, if_no_carry, if_carry,
    fixed,  // a bit number or restart address that is part of the opcode
    byte, signed_byte, word, nearby,
    at_word, at_high, sp_plus,
};
// clang-format on

struct Opcode {
    Mnemonic mnemonic = Mnemonic::unused;
    Operand first = Operand::none;
    Operand second = Operand::none;
    std::uint8_t cycles = 0;        // T-cycles; for a branch, when it is not taken
    std::uint8_t cycles_taken = 0;  // for a conditional branch
    std::uint8_t fixed = 0;

    // The operand that is stored after the opcode, if any.
    constexpr Operand immediate() const {
        return second >= Operand::byte ? second : first >= Operand::byte ? first : Operand::none;
    }
};

// Opcodes from here on follow the $CB prefix.
constexpr int prefixed = 256;

namespace detail {

template <class Enum>
constexpr Enum after(Enum first, int steps) {
    return static_cast<Enum>(static_cast<int>(first) + steps);
}

constexpr std::array<Opcode, 512> make_opcodes() {
    using enum Mnemonic;
    using enum Operand;
    std::array<Opcode, 512> table{};
    const auto put = [&](int code, Mnemonic name, Operand first, Operand second, int cycles, int taken = 0) {
        table[code] = {name, first, second, static_cast<std::uint8_t>(cycles), static_cast<std::uint8_t>(taken)};
    };
    for (int i = 0; i < 8; ++i) {
        const Operand target = after(b, i);
        const int access = target == at_hl ? 4 : 0;
        put(0x04 + 8 * i, inc, target, none, 4 + 2 * access);
        put(0x05 + 8 * i, dec, target, none, 4 + 2 * access);
        put(0x06 + 8 * i, ld, target, byte, 8 + access);
        put(0x07 + 8 * i, after(rlca, i), none, none, 4);
        put(0xC6 + 8 * i, after(add, i), a, byte, 8);
        put(0xC7 + 8 * i, rst, fixed, none, 16);
        table[0xC7 + 8 * i].fixed = 8 * i;
        for (int j = 0; j < 8; ++j) {
            const Operand source = after(b, j);
            const int read = source == at_hl ? 4 : 0;
            put(0x40 + 8 * i + j, ld, target, source, 4 + access + read);
            put(0x80 + 8 * i + j, after(add, i), a, source, 4 + read);
            put(prefixed + 8 * i + j, after(rlc, i), source, none, 8 + 2 * read);
            for (int kind = 0; kind < 3; ++kind) {
                const int code = prefixed + 0x40 * (kind + 1) + 8 * i + j;
                put(code, after(bit, kind), fixed, source, 8 + (kind == 0 ? read : 2 * read));
                table[code].fixed = i;
            }
        }
    }
    for (int i = 0; i < 4; ++i) {
        const Operand pair = after(bc, i);
        put(0x01 + 16 * i, ld, pair, word, 12);
        put(0x02 + 16 * i, ld, after(at_bc, i), a, 8);
        put(0x03 + 16 * i, inc, pair, none, 8);
        put(0x09 + 16 * i, add, hl, pair, 8);
        put(0x0A + 16 * i, ld, a, after(at_bc, i), 8);
        put(0x0B + 16 * i, dec, pair, none, 8);
        put(0xC1 + 16 * i, pop, pair == sp ? af : pair, none, 12);
        put(0xC5 + 16 * i, push, pair == sp ? af : pair, none, 16);
        const Operand condition = after(if_not_zero, i);
        put(0x20 + 8 * i, jr, condition, nearby, 8, 12);
        put(0xC0 + 8 * i, ret, condition, none, 8, 20);
        put(0xC2 + 8 * i, jp, condition, word, 12, 16);
        put(0xC4 + 8 * i, call, condition, word, 12, 24);
    }
    put(0x00, nop, none, none, 4);
    put(0x08, ld, at_word, sp, 20);
    put(0x10, stop, none, none, 4);
    put(0x18, jr, nearby, none, 12);
    put(0x76, halt, none, none, 4);
    put(0xC3, jp, word, none, 16);
    put(0xC9, ret, none, none, 16);
    put(0xCD, call, word, none, 24);
    put(0xD9, reti, none, none, 16);
    put(0xE0, ldh, at_high, a, 12);
    put(0xE2, ldh, at_high_c, a, 8);
    put(0xE8, add, sp, signed_byte, 16);
    put(0xE9, jp, hl, none, 4);
    put(0xEA, ld, at_word, a, 16);
    put(0xF0, ldh, a, at_high, 12);
    put(0xF2, ldh, a, at_high_c, 8);
    put(0xF3, di, none, none, 4);
    put(0xF8, ld, hl, sp_plus, 12);
    put(0xF9, ld, sp, hl, 8);
    put(0xFA, ld, a, at_word, 16);
    put(0xFB, ei, none, none, 4);
    return table;
}

}  // namespace detail

// The one description of the instruction set, from which bytes, sizes and cycle counts all come.
inline constexpr std::array<Opcode, 512> opcodes = detail::make_opcodes();

constexpr int jp_cycles = opcodes[0xC3].cycles;
constexpr int ret_cycles = opcodes[0xC9].cycles;
constexpr int call_cycles = opcodes[0xCD].cycles;

constexpr int immediate_size(Operand operand) {
    return operand == Operand::none ? 0 : operand == Operand::word || operand == Operand::at_word ? 2 : 1;
}

constexpr int instruction_size(int code) {
    // The processor skips the byte after `stop`.
    const bool two_bytes = code >= prefixed || opcodes[code].mnemonic == Mnemonic::stop;
    return (two_bytes ? 2 : 1) + immediate_size(opcodes[code].immediate());
}

}  // namespace lambent::sm83
