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

// Maps a label's ROM bank, through A. Only code outside that half of the address space may do this.
inline void map_bank(Code& code, Label label) {
    store(code, rom_bank_select, sm83::bank(label));
    store(code, rom_bank_select_high, sm83::bank_high(label));
}

// Output is pushed. An interrupt pushes below what is being written, so the last of it needs this much room beneath.
constexpr int interrupt_room = 48;

// Takes back a stack pointer that `ld [saved], sp` put away, through A and HL.
inline void restore_sp(Code& code, Label saved) {
    code.ld(HL, saved);
    code.ld(A, at_HL_up);
    code.ld(H, at_HL);
    code.ld(L, A);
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
