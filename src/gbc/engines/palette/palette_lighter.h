#pragma once

#include "gbc/engines/palette/compact_kernel.h"
#include "gbc/engines/shared/color/strips.h"

namespace lambent::gbc {

// Lights up to 32 colours into RAM at any time, and passes them to the palettes in VBlank.
class PaletteLighter {
public:
    PaletteLighter(const Host& host, const LightTables& tables, PaletteSet set,
                   std::span<const std::vector<ColorEntry>> views);
    PaletteLighter(const PaletteLighter&) = delete;
    PaletteLighter& operator=(const PaletteLighter&) = delete;

    void write_start(Code& code) const;
    // Ends `draw`. Interrupts may be on.
    void write_lighting(Code& code, std::span<const ColorEntry> entries) const;
    // The colours stay whole until the lighting starts, for a fade to read.
    Value stack_top() const { return colors_; }

    void write_upload(Code& code) const;

private:
    const Host* host_;
    PaletteSet set_;
    int count_;
    ColorKernel kernel_;
    LiveKernel live_;
    std::optional<CompactKernel> compact_;
    Value colors_;
};

}  // namespace lambent::gbc
