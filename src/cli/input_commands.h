#pragma once

#include "cli/command.h"

namespace lambent {

// `init`, `inspect` and `normals`.
std::vector<Command> input_commands();

}  // namespace lambent
