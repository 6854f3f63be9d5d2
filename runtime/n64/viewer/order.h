// What the CPU writes in place of RDP commands. set_up.S turns orders into commands on the RSP.
#pragma once

#include "relight/corner.h"
#include "system/set_up_constants.h"

namespace console {

struct TriangleOrder {
    std::uint16_t command;  // the first halfword of the RDP's
    std::uint16_t bytes;    // of the command
    // With the area doubled and in 32nds of a pixel each way, area_scale * area_mantissa is 2^53 / area.
    std::int32_t area_scale;
    std::uint16_t area_mantissa;
    std::uint16_t weights[3];  // each corner's nearness, in 65536ths of the greatest
    ScreenCorner corners[3];   // from the top down
};

// Commands that pass through as they are.
struct PlainOrder {
    static constexpr std::uint32_t most_words = 7;

    std::uint16_t command;  // 0
    std::uint16_t bytes;
    std::uint64_t words[most_words];
};

union Order {
    TriangleOrder triangle;
    PlainOrder plain;
};
static_assert(sizeof(Order) == ORDER_BYTES);

constexpr std::uint32_t plain_triangle_words = 14, colored_triangle_words = 22;

}  // namespace console
