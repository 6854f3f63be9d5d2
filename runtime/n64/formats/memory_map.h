// Where things lie in the console's RAM. The compiler, the programs and the tests all read this.
#pragma once

#include <cstdint>

namespace console {

constexpr int screen_width = 320;
constexpr int screen_height = 240;
constexpr std::uint32_t screen_bytes = screen_width * screen_height * 2;

constexpr std::uint32_t program_address = 0x80000400;
// Two words of start.S: the address of a byte that holds the television type, and that of a faulting instruction.
constexpr std::uint32_t television_pointer_address = 0x80000408;
constexpr std::uint32_t fault_address = 0x8000040C;
// The program's data, as the compiler appends it. Its working memory follows.
constexpr std::uint32_t data_address = 0x80018000;
constexpr std::uint32_t data_limit = 0x80380000;

// One is on the screen, one waits and one is being drawn. They lie in the last 1 MiB bank of the first four. The depth
// buffer follows the data, in an earlier bank, so that the RDP keeps a row of each open.
constexpr std::uint32_t frame_buffers = 3;
constexpr std::uint32_t frame_buffer_address = data_limit;
static_assert(frame_buffer_address + frame_buffers * screen_bytes <= 0x80400000);

}  // namespace console
