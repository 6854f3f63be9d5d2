#pragma once

#include "cli/command.h"
#include "project/project.h"

namespace lambent {

// Adds the ROM, its summary and the files that were read to `outcome`.
void build_gbc(const Project& project, const Request& request, Outcome& outcome);

}  // namespace lambent
