#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/surface.h"
#include "import/image/made_normals.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

struct ImageViews {
    Subject subject;
    // For each material: its name, then its object's and its masks'.
    std::vector<std::vector<std::string>> part_names;
};

// Views from art, normal maps, height maps, renders or sprite sheets, given as files or folders.
ImageViews import_images(const std::vector<std::filesystem::path>& inputs, const InputOptions& options,
                         const ImportLog& log);

// The normal maps that import_images makes for these inputs when they have none.
std::vector<MadeNormalMap> make_image_normals(const std::vector<std::filesystem::path>& inputs, InputOptions options,
                                              const ImportLog& log);

}  // namespace lambent
