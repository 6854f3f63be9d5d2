#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc {

// Bit numbers in the byte that write_read_pad makes.
namespace key {
constexpr int a = 0, b = 1, select = 2, start = 3, right = 4, left = 5, up = 6, down = 7;
}

// Leaves the held buttons in B, through A and C.
void write_read_pad(Code& code);

}  // namespace lambent::gbc
