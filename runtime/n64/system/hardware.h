// The console's devices. Nothing outside hardware.cpp touches a register or hands memory to a coprocessor.
#pragma once

#include <cstdint>
#include <span>

#include "shading/lambent_shade.h"
#include "system/buttons.h"
#include "system/words.h"

namespace console {

// The CPU's counter, which steps every second cycle.
std::uint32_t ticks();
constexpr float ticks_per_second = 46'875'000;

// Call once, first. The screen stays black until the first `show`.
void start_hardware();
// Waits for the vertical blank, then displays the frame buffer.
void show(std::uint32_t frame_buffer);
// Returns the first controller's state as of the previous call, and asks for the next.
Pad poll_pad();

// These two are the only ways to start the RSP and the RDP, and both first write back and empty the whole data cache.
// So a coprocessor sees all that the CPU wrote before, and the CPU sees the coprocessor's results once it has waited,
// provided that it leaves those lines alone meanwhile.
void start_shading(const lambent_job* jobs);
// Also waits for shading to end, since the commands may load its palettes. They must end with a full sync.
void start_drawing(std::span<const std::uint64_t> commands);

void wait_for_shading();
void wait_for_drawing();

}  // namespace console
