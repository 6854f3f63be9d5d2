#pragma once

#include <algorithm>
#include <cmath>

#include "gbc/assembly.h"

// The console lights colours in linear light, but holds each amount as its darkness: a byte that grows by 14 when the
// amount halves. So it multiplies by adding, and adds with one look-up.
namespace lambent::gbc {

// More steps band less, but a byte then spans fewer octaves.
constexpr float steps_per_octave = 14;

inline int darkness_of_share(float share, int darkest = 255) {
    return static_cast<int>(std::clamp(std::round(-steps_per_octave * std::log2(std::max(share, 1e-9F))), 0.F,
                                       static_cast<float>(darkest)));
}

inline float share_of_darkness(int darkness) { return std::exp2(static_cast<float>(darkness) / -steps_per_octave); }

// For half the difference of two darknesses, what to add to the second for their sum's.
inline Bytes darkness_sums() {
    Bytes sums;
    for (int i = 0; i < 256; ++i) {
        const float difference = 2 * static_cast<float>(static_cast<std::int8_t>(i)) + 0.5F;
        sums.push_back(std::lround(-steps_per_octave * std::log2(1 + std::exp2(-difference / steps_per_octave))) & 255);
    }
    return sums;
}

// With H on the sums, makes A the darkness of the sum of its light and another.
void write_sum(Code& code, auto other) {
    code.sub(other);
    code.rra();
    code.ld(L, A);
    code.ld(A, at_HL);
    code.add(other);
}

// Code that lights a colour keeps red, green and blue in C, D and E.
void for_each_channel(auto write) {
    write(0, C);
    write(1, D);
    write(2, E);
}

}  // namespace lambent::gbc
