#pragma once

#include "cli/command.h"

namespace lambent {

// `build`, which chooses the console from the ROM's extension.
std::vector<Command> build_commands();

}  // namespace lambent
