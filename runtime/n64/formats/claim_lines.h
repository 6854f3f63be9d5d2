#pragma once

#include <cstddef>

namespace console {

// Spares the cache from reading memory that is about to be overwritten. That must start on a line, of 16 bytes, and the
// rest of its last line is lost too.
inline void claim_lines([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __mips__
    for (char *line = static_cast<char*>(start), *end = line + bytes; line < end; line += 16) {
        asm volatile("cache 13, 0(%0)" : : "r"(line) : "memory");
    }
#endif
}

}  // namespace console
