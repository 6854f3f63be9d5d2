#pragma once

#include "formats/words.h"

namespace console {

// A vertex as the RSP takes it.
struct alignas(8) ScreenCorner {
    std::uint32_t color;  // a byte each of red, green, blue and alpha, from the top
    std::int16_t s, t;
    std::int32_t z;     // 16.16, from 0 on the near plane
    std::int16_t x, y;  // in 32nds of a pixel; y is a multiple of 8
};

// A vertex on the screen, if within the guard band, and in the camera's space.
struct Corner : ScreenCorner {
    std::uint32_t outside;  // which edges of the screen and of the guard band it lies beyond
    float nearness;         // 1 / depth
    float depth;
    float across, below;  // x and y, times depth, from the centre of the screen
};

inline void set_color(Corner& corner, std::uint32_t red, std::uint32_t green, std::uint32_t blue, std::uint32_t alpha) {
    corner.color = red << 24 | green << 16 | blue << 8 | alpha;
}

}  // namespace console
