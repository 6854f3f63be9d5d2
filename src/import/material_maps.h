#pragma once

#include <filesystem>

#include "base/surface.h"
#include "import/import_log.h"

namespace lambent {

// A colour map and a normal map, of any two sizes, each area-averaged to one size.
// Coverage is the colour map's alpha. Normals keep the axes of their file.
Surface load_material_maps(const std::filesystem::path& albedo_file, const std::filesystem::path& normal_file,
                           int width, int height, const ImportLog& log);

}  // namespace lambent
