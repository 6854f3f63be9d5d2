#pragma once

#include <vector>

#include "cli/command.h"

namespace lambent {

// `lambent palette`: a colour map and a normal map to one indexed texture.
std::vector<Command> palette_commands();

}  // namespace lambent
