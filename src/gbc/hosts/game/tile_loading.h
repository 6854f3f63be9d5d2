#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// For `draw`: copies B tiles from HL to DE in this VRAM bank, and pauses before each step's share.
Label define_tile_load(const Host& host, int bank);

// What a call to that takes: a line for each burst.
int tile_load_cycles(int tiles);

}  // namespace lambent::gbc
