#pragma once

#include "gbc/engines/shared/color/color_kernel.h"
#include "gbc/engines/shared/color/strips.h"

namespace lambent::gbc {

// Lights up to 32 colours into RAM at any time, and passes them to the palettes in VBlank.
class PaletteLighter {
public:
    PaletteLighter(const Host& host, const LightTables& tables);

    void write_start(Code& code) const { kernel_.write_start(code); }
    // Ends `draw`. Interrupts may be on.
    void write_lighting(Code& code, std::span<const ColorEntry> entries) const;
    Value end_of_colors() const { return colors_ + 2 * count_; }

    void write_upload(Code& code, PaletteSet set) const;

private:
    const Host* host_;
    int count_;
    ColorKernel kernel_;
    Value colors_;
};

}  // namespace lambent::gbc
