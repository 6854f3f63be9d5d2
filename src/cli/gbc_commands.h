#pragma once

#include "base/claim.h"
#include "cli/command.h"
#include "project/project.h"

namespace lambent {

// Adds the ROM, its summary and the files that were read to `outcome`.
void build_gbc(const Project& project, const Request& request, Outcome& outcome);

// Returns the source files by their names in the folder, and adds to `claims`. `tools` is gbdk or rgbds.
Artifacts export_gbc(Project project, const std::string& symbol, std::string_view tools, const Request& request,
                     std::vector<Claim>& claims, Outcome& outcome);

}  // namespace lambent
