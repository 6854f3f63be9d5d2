#pragma once

#include <string>
#include <string_view>

#include "gbc/lcd.h"
#include "sm83/program.h"

namespace lambent::gbc {

// Keeps the header's place in bank 0, and starts the program at `entry`.
void reserve_header(sm83::Program& program, sm83::Label entry);

// Throws an Error if a cartridge cannot hold so much.
void check_cartridge_size(std::size_t bytes);

// Pads a linked ROM to a cartridge's size and fills in its MBC5 header. Throws an Error if it is too large.
void finish_cartridge(Bytes& rom, std::string_view title, Lcd lcd);

// Whether these bytes have a header that a Game Boy accepts.
bool has_valid_header(const Bytes& rom);
// The screen that a ROM's colours were chosen for. Raw, for a ROM that is not ours.
Lcd intended_lcd(const Bytes& rom);
// Whether `lambent build` made the ROM.
bool has_viewer(const Bytes& rom);
// These two need a valid header. The title has printable ASCII only, and the size is 0 if the header's is unknown.
std::string cartridge_title(const Bytes& rom);
std::size_t cartridge_size(const Bytes& rom);

}  // namespace lambent::gbc
