#pragma once

#include "cli/command.h"
#include "project/project.h"

namespace lambent {

// Adds the ROM, its summary and the files that were read to `outcome`.
void build_gbc(const Project& project, const Request& request, Outcome& outcome);
// Runs the ROM for one picture, or for a film with the light and the object moving.
Film film_gbc(const Bytes& rom, bool moving, const Request& request);

}  // namespace lambent
