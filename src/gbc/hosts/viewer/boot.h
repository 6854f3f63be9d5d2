#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

constexpr int vblank_vector = 0x40;

// The first code to run. A monochrome Game Boy stops at a message. A Color goes on at double speed, with the LCD and
// interrupts off, a stack, and clear RAM.
void write_boot(Code& code, const Host& host);

}  // namespace lambent::gbc
