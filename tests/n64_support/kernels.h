#pragma once

#include <span>
#include <vector>

#include "base/artifacts.h"
#include "shading/lambent_shade.h"

namespace lambent::n64::test {

using Colors = std::vector<std::uint16_t>;

// The host's build of the library.
Colors shade_on_host(const lambent_lighting& lighting, std::span<const lambent_block> blocks);

struct KernelTrial {
    Colors rsp, cpu;              // one lighting's after another's
    double rsp_instructions = 0;  // for each entry, transfers included
    double cpu_cycles = 0;        // likewise, from the second lighting on
    int multiply_cycles = 0;      // MAME gives every other instruction one
};

// Shades the blocks under each lighting, with both kernels, in MAME.
KernelTrial shade_in_mame(std::span<const lambent_lighting> lightings, const std::vector<lambent_block>& blocks);

}  // namespace lambent::n64::test
