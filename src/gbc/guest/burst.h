#pragma once

#include "gbc/guest/library.h"

namespace lambent::gbc {

// Writes Library::burst.
void define_burst(Program& program, Library& library);

}  // namespace lambent::gbc
