#pragma once

#include <filesystem>
#include <vector>

#include "base/surface.h"
#include "project/input_options.h"

namespace lambent {

// One view from each normal map.
Subject import_images(const std::vector<std::filesystem::path>& files, const InputOptions& options);

}  // namespace lambent
