#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gbc/assembly.h"
#include "gbc/hosts/screen.h"

namespace lambent::gbc {

// What an engine's host lets it use. The defaults are the whole console.
struct Allowance {
    bool whole_console = true;
    int first_palette = 0;
    int palettes = 8;
    int high_ram = 127;
    // Output is pushed. An interrupt pushes below what is being written, so the last of it needs room beneath.
    int interrupt_room = 48;
    // A view's code is cut at about this size, to pack well into banks.
    int section_size = 5000;
    // If set, `draw` offers to pause at least this often.
    std::optional<int> step_cycles;
};

// What every engine is built on: the pose, and ways to reach other banks and the screen. The viewer has one kind and
// exports another. What an engine puts in Region::rom0 can be reached from all of its banks, but need not be in bank 0.
class Host {
public:
    virtual ~Host() = default;

    Program* program;
    Allowance allowed;

    // The pose to draw: four bytes in a row, then a word each for a map's x and y. A game has only the first three.
    Label azimuth, zenith, view, preset, scroll;

    // Puts the light's zenith in B and its azimuth in C, through A and HL.
    void load_light(Code& code) const;
    // In high RAM, if enough is left.
    Variable reserve_quick(std::string name, int size) const;
    int high_ram_left() const;
    // For tables that code reaches through a register. It must say so, with Code::need.
    int table_alignment() const { return allowed.whole_console ? 256 : sm83::bank_size; }
    // What BCPS or OCPS takes, to write from one of the allowed palettes on.
    int palette_index(int palette = 0) const { return palette_auto_increment | 8 * (allowed.first_palette + palette); }

    // Writes a jump to any bank, through A, DE and HL.
    virtual void jump_far(Code& code, Label target) const = 0;
    // Writes a jump to the target that a byte of RAM selects, in any bank. If `as_call`, the target's `ret` finds the
    // code that called this one again. Keeps B and C.
    virtual void jump_by_index(Code& code, Value index, const std::string& table_name, std::span<const Label> targets,
                               bool as_call) const = 0;
    // Writes a copy of `size` bytes from a romx section.
    virtual void copy_far(Code& code, Value source, Value target, int size) const = 0;

    // `draw` may move SP between these two. The second ends it.
    virtual void write_keep_stack(Code& code) const = 0;
    virtual void write_end_draw(Code& code) const = 0;
    // Changes only A and the flags. See Pacer.
    virtual void write_pause(Code& code) const = 0;

    // The layout must outlive it. So many palettes are written in the same VBlank.
    virtual std::unique_ptr<Screen> make_screen(const Layout& layout, const TileSource& tiles, int palettes) const = 0;

protected:
    Host(Program& target, const Allowance& allowance) : program(&target), allowed(allowance) {}
};

// Copies BC bytes from HL to DE.
void write_copy(Code& code);

}  // namespace lambent::gbc
