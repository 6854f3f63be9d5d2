#pragma once

#include "gbc/color/color_kernel.h"
#include "gbc/color/strips.h"

namespace lambent::gbc {

// Lights 32 colours into RAM at any time, and passes them to the palettes in VBlank.
class PaletteLighter {
public:
    static constexpr int colors = palette_count * palette_colors;
    using Entries = std::array<ColorEntry, colors>;

    PaletteLighter(const Runtime& runtime, const LightTables& tables);

    void write_start(Code& code) const { kernel_.write_start(code); }
    // Ends by returning to the caller of the code that it is part of. Interrupts may be on.
    void write_lighting(Code& code, const Entries& entries) const;
    // What that takes beyond the code that it writes.
    int return_cycles() const { return return_.cycles; }
    // To the background palettes or the sprites', by their index register. Interrupts must be off.
    void write_upload(Code& code, int index_register) const;

private:
    ColorKernel kernel_;
    Value colors_;
    Label saved_sp_, upload_sp_;
    Routine return_;
};

}  // namespace lambent::gbc
