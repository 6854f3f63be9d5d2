#pragma once

#include "gbc/hardware.h"

namespace lambent::gbc {

// Time in VBlank. DMA is no slower at single speed, but code is.
struct VblankCost {
    // What is left after GBDK's own handler has copied the sprites.
    static constexpr int most_lines = 8;
    static constexpr int most_lines_at_single_speed = 7;
    // Of lambent_present: before it looks at LY, and after its last write, which need not be in VBlank. Both at least.
    static constexpr int entering_cycles = 300, leaving_cycles = 250;

    int cycles = 0;  // at double speed, DMA included
    int blocks = 0;  // of DMA

    VblankCost operator+(const VblankCost& other) const { return {cycles + other.cycles, blocks + other.blocks}; }
    int lines() const { return (cycles + line_cycles - 1) / line_cycles; }
    bool fits_at_single_speed() const { return lines_at_single_speed() <= most_lines_at_single_speed; }
    int lines_at_single_speed() const { return VblankCost{2 * cycles - blocks * block_cycles}.lines(); }
};

}  // namespace lambent::gbc
