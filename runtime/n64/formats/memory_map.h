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

// Two frame buffers and the depth buffer, within the first 4 MiB.
constexpr std::uint32_t frame_buffer_address = data_limit;
constexpr std::uint32_t depth_buffer_address = frame_buffer_address + 2 * screen_bytes;
static_assert(depth_buffer_address + screen_bytes <= 0x80400000);

}  // namespace console
