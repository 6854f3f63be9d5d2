#pragma once

#include <span>
#include <vector>

#include "gbc/runtime/assembly.h"

namespace lambent::gbc {

// The variables and routines that every engine is built on.
struct Runtime {
    explicit Runtime(Program& target);

    Program* program;

    // The pose to draw, which the client sets: four bytes in a row, then a word each for a map's x and y.
    Label azimuth, zenith, view, look, scroll;

    // Copies BC bytes from HL to DE.
    Routine copy;

    // Jump here to go on at HL in ROM bank DE.
    Routine far_jump;

    // Puts the light's zenith in B and its azimuth in C, through A and HL.
    void load_light(Code& code) const;
    // Writes a jump to any bank, through A, DE and HL.
    void jump_far(Code& code, Label target) const;
    // Maps the bank of entry A of a table of banks and addresses, and leaves its address in HL. Keeps B and C.
    static void write_far_entry(Code& code, Label table);
    // Writes a jump to the label that belongs to the pose's view, in any bank.
    void jump_by_view(Code& code, const std::string& table_name, std::span<const Label> targets) const;
    // Writes a copy of `size` bytes from any bank.
    void copy_far(Code& code, Label source, Value target, int size) const;
};

}  // namespace lambent::gbc
