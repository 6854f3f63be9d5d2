#pragma once

#include <type_traits>

#include "sm83/opcodes.h"
#include "sm83/value.h"

namespace lambent::sm83 {

// Each register and condition is a type of its own, so that an instruction that does not exist does not compile.
template <Operand Which>
struct Named {
    static constexpr Operand operand = Which;
};

// An operand that carries a value.
template <Operand Which>
struct Carrying {
    static constexpr Operand operand = Which;
    Value value;
};

// Code generators open this namespace.
namespace operands {

inline constexpr Named<Operand::a> A;
inline constexpr Named<Operand::b> B;
inline constexpr Named<Operand::c> C;
inline constexpr Named<Operand::d> D;
inline constexpr Named<Operand::e> E;
inline constexpr Named<Operand::h> H;
inline constexpr Named<Operand::l> L;
inline constexpr Named<Operand::af> AF;
inline constexpr Named<Operand::bc> BC;
inline constexpr Named<Operand::de> DE;
inline constexpr Named<Operand::hl> HL;
inline constexpr Named<Operand::sp> SP;
inline constexpr Named<Operand::at_bc> at_BC;
inline constexpr Named<Operand::at_de> at_DE;
inline constexpr Named<Operand::at_hl> at_HL;
inline constexpr Named<Operand::at_hl_up> at_HL_up;
inline constexpr Named<Operand::at_hl_down> at_HL_down;
inline constexpr Named<Operand::at_high_c> at_high_C;
inline constexpr Named<Operand::if_zero> if_zero;
inline constexpr Named<Operand::if_not_zero> if_not_zero;
inline constexpr Named<Operand::if_carry> if_carry;
inline constexpr Named<Operand::if_no_carry> if_no_carry;

constexpr Carrying<Operand::at_word> at(Value address) { return {address}; }
// An address from $FF00 up, for ldh.
constexpr Carrying<Operand::at_high> at_high(Value address) { return {address}; }
constexpr Carrying<Operand::sp_plus> sp_plus(int offset) { return {offset}; }

}  // namespace operands

template <class Given>
constexpr bool is_number = std::is_convertible_v<Given, Value>;

template <class Given>
constexpr bool accepts(Operand operand) {
    if constexpr (is_number<Given>) {
        return operand >= Operand::byte && operand <= Operand::nearby;
    } else {
        return operand == Given::operand;
    }
}

// The first opcode of this form, or -1.
template <class First, class Second>
constexpr int find_opcode(Mnemonic mnemonic) {
    for (int code = 0; code < 512; ++code) {
        const Opcode& opcode = opcodes[code];
        if (opcode.mnemonic == mnemonic && accepts<First>(opcode.first) && accepts<Second>(opcode.second)) return code;
    }
    return -1;
}

}  // namespace lambent::sm83
