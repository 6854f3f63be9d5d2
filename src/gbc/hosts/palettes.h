#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc {

enum class PaletteSet { background, sprites };

// Which palettes a host gives to an engine, and where their colours go.
class Palettes {
public:
    Palettes(int first_palette, int palettes) : first(first_palette), count(palettes) {}
    virtual ~Palettes() = default;

    int first, count;

    // A host may fade an engine's colours without its help, so it must know where they are and when they change.
    // For `start`: they stay at this place in work RAM.
    virtual void write_start(Code& /*code*/, PaletteSet /*set*/, int /*palettes*/, Value /*colors*/) const {}
    // For `draw`, before it changes them, through A and HL. `present` must then write them.
    virtual void write_hold(Code& /*code*/, PaletteSet /*set*/, int /*palettes*/) const {}
    // After it has changed them. It may pause, and change any register, and must end a step.
    virtual void write_finish(Code& /*code*/, PaletteSet /*set*/, int /*palettes*/) const {}
    // For a raster effect, instead of those three: fades so many colours at DE, in place. See write_finish.
    virtual void write_grade(Code& /*code*/, int /*colors*/) const {}

    // For `present`. Each writes so many palettes, from the first on.
    // Pops the colours, through A, DE and HL.
    virtual void write_from_stack(Code& code, PaletteSet set, int palettes) const = 0;
    // Reads them from HL, through A, B and C.
    virtual void write_from_table(Code& code, PaletteSet set, int palettes) const = 0;

    // What BCPS or OCPS takes, to write from one of these palettes on. A raster effect has time for no other way.
    int register_index(int palette = 0) const { return palette_auto_increment | palette_size * (first + palette); }
};

// Colours go straight to the hardware.
class PaletteRegisters : public Palettes {
public:
    using Palettes::Palettes;

    void write_from_stack(Code& code, PaletteSet set, int palettes) const override;
    void write_from_table(Code& code, PaletteSet set, int palettes) const override;
};

}  // namespace lambent::gbc
