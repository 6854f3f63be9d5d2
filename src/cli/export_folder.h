#pragma once

#include <span>

#include "base/claim.h"
#include "cli/command.h"

// A folder of exports. Each has a list there, SYMBOL.lambent, of the files that it wrote and of what it claims.
namespace lambent {

std::filesystem::path export_list_path(const std::filesystem::path& folder, const std::string& symbol);

// Adds an export's files, named from the folder, and its list; and marks the files that it no longer has as stale.
// Throws an Error if one would replace a file that no export wrote, or if another export has one of its claims.
void add_export(const std::filesystem::path& folder, const std::string& symbol, Artifacts files,
                std::span<const Claim> claims, Outcome& outcome);

}  // namespace lambent
