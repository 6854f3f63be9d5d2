#pragma once

#include <cstdint>

namespace console {

// Three numbers in a word, so that one multiplication serves them all.
constexpr int lane_bits = 21;
constexpr std::uint64_t lanes(std::int64_t first, std::int64_t second, std::int64_t third) {
    return static_cast<std::uint64_t>(first) + (static_cast<std::uint64_t>(second) << lane_bits) +
           (static_cast<std::uint64_t>(third) << 2 * lane_bits);
}

}  // namespace console
