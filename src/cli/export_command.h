#pragma once

#include "cli/command.h"

namespace lambent {

// `export`.
std::vector<Command> export_commands();

}  // namespace lambent
