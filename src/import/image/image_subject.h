#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/surface.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

struct ImageViews {
    Subject subject;
    // For each material: its name, then its object's and its masks'.
    std::vector<std::vector<std::string>> part_names;
};

// Views from normal maps, height maps, renders or sprite sheets, given as files or folders.
ImageViews import_images(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                         const ImportLog& log);

}  // namespace lambent
