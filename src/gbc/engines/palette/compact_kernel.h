#pragma once

#include "gbc/engines/shared/color/live_kernel.h"

namespace lambent::gbc {

// Lights entries by calls to routines that all views share, in the export's own light or in the game's. That takes a
// quarter of the ROM of LiveKernel's straight code, and over a third more time.
class CompactKernel {
public:
    // Whether these views are worth it, and need nothing that the routines lack.
    static bool suits(const Host& host, const LightTables& tables, std::span<const std::vector<ColorEntry>> views);

    // All three must outlive this.
    CompactKernel(const Host& host, const ColorKernel& kernel, const LiveKernel& live);

    // As in LiveKernel.
    void write_lighting(Code& walk, std::span<const ColorEntry> entries, const LiveKernel::Writer& point_sp,
                        const LiveKernel::Writer& finish) const;

private:
    Routine define_live_color(bool shines) const;
    Routine define_color(bool shines) const;
    Routine define_begin() const;
    void write_entry(Code& code, const ColorEntry& entry, int index) const;

    const Host* host_;
    const ColorKernel* kernel_;
    const LiveKernel* live_;
    // 0 in the export's own light. In the game's, it counts down the colours to the next pause.
    Variable live_countdown_;
    Routine begin_, highlight_, matte_, glossy_;
};

}  // namespace lambent::gbc
