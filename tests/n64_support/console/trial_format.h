#pragma once

#include <cstdint>

namespace console {

// The data of a program that runs the same jobs through both kernels.
struct Trial {
    std::uint32_t finished;
    std::uint32_t rsp_ticks;
    std::uint32_t cpu_ticks;
    std::uint32_t multiplying_ticks;  // for 200 multiplications
    std::uint32_t jobs;
    std::uint32_t tables;
    std::uint32_t cpu_palettes;  // one job's after another's
};

}  // namespace console
