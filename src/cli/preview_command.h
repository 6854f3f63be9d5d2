#pragma once

#include "cli/command.h"

namespace lambent {

// `preview`, which reads a ROM and nothing else.
std::vector<Command> preview_commands();

}  // namespace lambent
