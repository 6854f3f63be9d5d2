// The console's devices. Nothing outside hardware.cpp touches a register or hands memory to a coprocessor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/words.h"
#include "shading/lambent_shade.h"
#include "system/buttons.h"

namespace console {

// The CPU's counter, which steps every second cycle.
std::uint32_t ticks();
constexpr float ticks_per_second = 46'875'000;

// Call once, first. The screen stays black until the first `show`.
void start_hardware();
// Waits until the last picture is on the screen, and puts this one in line. It will stay for at least that many fields.
void show(std::uint32_t frame_buffer, std::uint32_t fields);
// Returns the first controller's state as of the previous call, and asks for the next.
Pad poll_pad();

// The RSP turns any orders into commands at that address, which the RDP follows, and then shades the jobs. Orders must
// end with a full sync. This waits for earlier work to end, then writes back and empties the whole data cache. So a
// coprocessor sees all that the CPU wrote before, and the CPU sees the coprocessor's results once it has waited,
// provided that it leaves those lines alone meanwhile.
void start_work(const lambent_job* jobs, std::span<const std::byte> orders = {}, std::uint32_t commands = 0);

void wait_for_shading();
void wait_for_drawing();

}  // namespace console
