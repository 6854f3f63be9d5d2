#pragma once

#include "cli/command.h"
#include "project/project.h"

namespace lambent {

// Adds the ROM, its summary and the files that were read to `outcome`.
void build_n64(const Project& project, const Request& request, Outcome& outcome);
// Source and data for a libdragon game, by name within the folder of exports.
Artifacts export_libdragon(const Project& project, const std::string& symbol, const Request& request, Outcome& outcome);
// Runs the ROM for one picture, or for a film with the light and the object moving.
Film film_n64(const Bytes& rom, bool moving, const Request& request);
bool is_n64_rom(const Bytes& rom);

}  // namespace lambent
