#pragma once

#include "gbc/export/guest_program.h"

namespace lambent::gbc {

// The source files, by their names. Those that start with "lambent" are the same for every object.
Artifacts gbdk_files(const GuestProgram& guest);
Artifacts rgbds_files(const GuestProgram& guest);

// What other exports in the same game must leave to it.
std::vector<Claim> claims_of(const GuestProgram& guest);

void report_export(const GuestProgram& guest, Report& report);

// For the top of its header: what it is, and what it takes from the game.
std::string describe_export(const GuestProgram& guest);
std::string constant_name(const GuestProgram& guest, const std::string& name);

}  // namespace lambent::gbc
