#pragma once

#include "cli/command.h"

namespace lambent {

// `init` and `inspect`.
std::vector<Command> input_commands();

}  // namespace lambent
