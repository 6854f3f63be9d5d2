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
    // Ends with `ret`. Interrupts may be on.
    void write_lighting(Code& code, const Entries& entries) const;

    // To the background palettes or the sprites', by their index register. Interrupts must be off.
    void write_upload(Code& code, int index_register) const;

private:
    ColorKernel kernel_;
    Value colors_;
    Label saved_sp_;
};

}  // namespace lambent::gbc
