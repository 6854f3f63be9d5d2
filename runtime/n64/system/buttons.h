#pragma once

#include <cstdint>

namespace console {

namespace button {
constexpr std::uint16_t a = 0x8000, b = 0x4000, z = 0x2000, start = 0x1000;
constexpr std::uint16_t up = 0x0800, down = 0x0400, left = 0x0200, right = 0x0100;
}  // namespace button

struct Pad {
    std::uint16_t buttons = 0;
    std::int8_t stick_x = 0;  // about 80 at full tilt, to the right
    std::int8_t stick_y = 0;  // likewise, forwards
};

}  // namespace console
