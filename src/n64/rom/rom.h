// Puts a console program and its data behind boot code.
#pragma once

#include <span>
#include <string_view>

#include "base/artifacts.h"
#include "base/files.h"

namespace lambent::n64 {

// The bytes that boot code must load at program_address: the code, then the data at data_address.
Bytes link_program(std::span<const std::uint8_t> code, const Bytes& data);
Bytes link_viewer(const Bytes& data);

// With our own boot code, which only emulators that skip the console's checks accept.
Bytes rom_with_stub(Bytes program, std::string_view title);
// libdragon's boot code, from one of its ipl3_*.z64 files or from a ROM that was made with one. For any other file, it
// throws an Error that gives `name`.
Bytes extract_ipl3(const Bytes& rom, std::string_view name);
Bytes read_ipl3(Files& files, const std::filesystem::path& path);
Bytes rom_with_ipl3(Bytes program, std::string_view title, const Bytes& ipl3);
// What libdragon's n64tool takes.
Bytes program_as_elf(Bytes program);

// Printable ASCII, at most 20 characters.
std::string header_title(std::string_view title);
bool is_rom(const Bytes& bytes);

}  // namespace lambent::n64
