#pragma once

#include "gbc/hardware.h"
#include "sm83/code.h"

// What every Game Boy code generator needs to hand.
namespace lambent::gbc {

using namespace sm83::operands;
using sm83::Code;
using sm83::define_routine;
using sm83::Label;
using sm83::Program;
using sm83::Region;
using sm83::Routine;
using sm83::Runs;
using sm83::Value;

// Writes a register or a byte of high RAM, through A.
inline void store_high(Code& code, Value address, Value value) {
    if (!value.label && value.offset == 0) {
        code.xor_(A);
    } else {
        code.ld(A, value);
    }
    code.ldh(at_high(address), A);
}

// Writes a byte of work RAM, through A.
inline void store(Code& code, Value address, Value value) {
    code.ld(A, value);
    code.ld(at(address), A);
}

// Bytes of RAM that are quicker to reach if they are high.
struct Variable {
    Value address;
    bool high = false;

    Variable operator+(int offset) const { return {address + offset, high}; }
    // To and from A.
    void load(Code& code) const { high ? code.ldh(A, at_high(address)) : code.ld(A, at(address)); }
    void store(Code& code) const { high ? code.ldh(at_high(address), A) : code.ld(at(address), A); }
};

// Makes HL the word that it points to, through A.
inline void follow_pointer(Code& code) {
    code.ld(A, at_HL_up);
    code.ld(H, at_HL);
    code.ld(L, A);
}

// Points HL at the byte of a table that A counts to, through A.
inline void write_index(Code& code, Value table) {
    code.add(sm83::low(table));
    code.ld(L, A);
    code.adc(sm83::high(table));
    code.sub(L);
    code.ld(H, A);
}

inline void load_pointer(Code& code, Label pointer) {
    code.ld(HL, pointer);
    follow_pointer(code);
}

void store_pointer(Code& code, Label pointer, auto high_register, auto low_register) {
    code.ld(A, low_register);
    code.ld(at(pointer), A);
    code.ld(A, high_register);
    code.ld(at(pointer + 1), A);
}

// Takes back a stack pointer that `ld [saved], sp` put away, through A and HL.
inline void restore_sp(Code& code, Label saved) {
    load_pointer(code, saved);
    code.ld(SP, HL);
}

// Adds to A and stops at 255, in the same time either way.
void add_up_to_255(Code& code, auto source) {
    code.add(source);
    code.skip(if_no_carry, Runs::usually, [&] { code.sbc(A); });
}

// Gives all 32 background colours one value.
inline void fill_palettes(Code& code, int color) {
    store_high(code, reg::BCPS, palette_auto_increment);
    code.repeat(B, 32, [&] {
        store_high(code, reg::BCPD, color & 255);
        store_high(code, reg::BCPD, color >> 8);
    });
}

// A table of 256 bytes on a page of its own in bank 0.
Label add_page(Program& program, std::string name, auto byte_at) {
    Bytes bytes(256);
    for (int i = 0; i < 256; ++i) bytes[i] = static_cast<std::uint8_t>(byte_at(i));
    return program.add_data(std::move(name), Region::rom0, bytes, 256);
}

}  // namespace lambent::gbc
