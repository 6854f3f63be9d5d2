#pragma once

#include "base/files.h"
#include "project/project.h"

namespace lambent {

// The project of these inputs, or of the one project file among them, with `flags` overriding its keys.
// Throws a UsageError that names a flag whose value is wrong, and an Error for a whole game where none may be.
Project load_project(Files& files, const std::vector<std::filesystem::path>& inputs, const Settings& flags = {},
                     bool may_be_whole_game = false);

}  // namespace lambent
