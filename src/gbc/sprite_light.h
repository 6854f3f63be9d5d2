#pragma once

#include <cstdint>

namespace lambent::gbc {

// The light on one copy of a sprite, which games pass as a byte.
struct SpriteLight {
    static constexpr int directions = 8, brightest = 15;

    int direction = 0;      // towards the light: 0 is right and 2 is up
    bool overhead = false;  // so the direction does not count
    int level = brightest;  // 0 is ambient only

    static constexpr SpriteLight of(int byte) { return {byte & 7, (byte & 8) != 0, byte >> 4 & brightest}; }
    constexpr std::uint8_t byte() const { return static_cast<std::uint8_t>(direction | overhead << 3 | level << 4); }
    // Of the light's colour, in linear light. The levels look evenly spaced.
    constexpr float share() const { return static_cast<float>(level * level) / (brightest * brightest); }
};

}  // namespace lambent::gbc
