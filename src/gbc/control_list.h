// A ROM's own list of what its buttons do, which the play page shows. Each viewer writes the one that is true of it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/artifacts.h"
#include "sm83/program.h"

namespace lambent::gbc {

// Joined with |.
using Buttons = std::uint8_t;
namespace button {
constexpr Buttons a = 1, b = 2, select = 4, start = 8, up = 16, down = 32, left = 64, right = 128;
constexpr Buttons pad = up | down | left | right;
}  // namespace button

struct ListedControl {
    Buttons buttons = 0;  // any of them
    std::string action;   // such as "Orbit the light"
    Buttons held = 0;     // what must be down meanwhile

    bool operator==(const ListedControl&) const = default;
};

// The console never reads it.
void add_control_list(sm83::Program& program, std::span<const ListedControl> controls);
// Empty if the ROM has no list.
std::vector<ListedControl> read_control_list(const Bytes& rom);

}  // namespace lambent::gbc
