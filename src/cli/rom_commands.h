#pragma once

#include "cli/command.h"

namespace lambent {

// `build` and `preview`, which choose the console from the ROM's extension.
std::vector<Command> rom_commands();

}  // namespace lambent
