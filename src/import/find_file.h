#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/files.h"

namespace lambent {

// Finds a file that one in `folder` names, perhaps on another computer: with backslashes, %20, Latin-1, another letter
// case, or a path whose first folders exist only there.
std::optional<std::filesystem::path> find_named_file(Files& files, const std::filesystem::path& folder,
                                                     std::string name);

}  // namespace lambent
