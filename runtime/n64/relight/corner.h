#pragma once

#include "system/words.h"

namespace console {

// A vertex in the camera's space, and on the screen.
struct Corner {
    std::uint32_t outside;  // which edges of the screen and of the guard band it lies beyond
    std::int32_t row;       // in quarters of a pixel
    float x, y;             // on the screen, if within the guard band
    float nearness;         // 1 / depth
    float s, t;
    float depth;
    float across, below;                  // x and y, times depth, from the centre of the screen
    std::uint64_t red_blue, green_alpha;  // each channel 0 to 255, in a half of its own
};

inline void set_color(Corner& corner, std::uint32_t red, std::uint32_t green, std::uint32_t blue, std::uint32_t alpha) {
    corner.red_blue = halves(red, blue);
    corner.green_alpha = halves(green, alpha);
}

}  // namespace console
