#pragma once

#include <cstdint>

namespace console {

// Spares the cache from reading the lines that start within an even number of words that are about to be overwritten.
// Whatever followed them in their last line is lost.
template <int Words>
void claim_lines([[maybe_unused]] std::uint64_t* first) {
    static_assert(Words % 2 == 0);
#ifdef __mips__
    asm volatile(".set line, 0; .rept %1; cache 13, line(%0); .set line, line + 16; .endr"
                 :
                 : "r"(first + 1), "i"(Words / 2)
                 : "memory");
#endif
}

}  // namespace console
