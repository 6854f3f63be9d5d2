#pragma once

#include <span>
#include <string>

#include "gbc/assembly.h"

namespace lambent::gbc {

// Where a host puts an engine's Region::rom0 sections. Either way, all of the engine's banks can reach them.
enum class Home {
    bank0,
    each_bank,  // bank 0 is someone else's, so each bank has a copy of what it uses
};

// How a host switches ROM banks.
class Banking {
public:
    virtual ~Banking() = default;

    virtual Home home() const = 0;
    // For tables that code reaches through a register. It must say so, with Code::need.
    int table_alignment() const { return home() == Home::bank0 ? 256 : sm83::bank_size; }

    // Writes a jump to any bank, through A, DE and HL.
    virtual void jump_far(Code& code, Label target) const = 0;
    // Writes a jump to the target that a byte of RAM selects, in any bank. If `as_call`, the target's `ret` finds the
    // code that called this one again. Keeps B and C.
    virtual void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                               bool as_call) const = 0;
    // Writes a copy of `size` bytes from a romx section.
    virtual void copy_far(Code& code, Value source, Value target, int size) const = 0;
};

}  // namespace lambent::gbc
