// Drives the viewer in MAME, and reads its memory.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "n64/compile.h"
#include "n64/memory_image.h"
#include "verify/n64/mame.h"

namespace lambent::n64 {

using console::frame_count_address;

Bytes rom_of(const Compiled& compiled);
// The header that a ROM with our stub starts with.
console::Header header_of(const Bytes& rom);

// What the viewer showed and held at one pose.
struct Shot {
    Picture picture;
    console::Status status;
    std::vector<std::uint64_t> commands;
    std::vector<lambent_job> jobs;
    std::vector<std::uint16_t> palettes;
    bool is_animated = false;
};

// Presses `buttons` once, then sets each pose in turn, with any animation stopped at its moment.
std::vector<Shot> shoot(const Bytes& rom, std::span<const console::Pose> poses, std::uint16_t buttons = 0);

}  // namespace lambent::n64
