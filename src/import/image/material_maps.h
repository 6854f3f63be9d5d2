#pragma once

#include <filesystem>

#include "base/surface.h"
#include "import/import_log.h"

namespace lambent {

struct MaterialMaps {
    std::filesystem::path albedo;
    std::filesystem::path normal;
    bool vouched_for = false;  // use the normal map even if it does not look like one
};

// A colour map and a normal map, of any two sizes, each area-averaged to one size.
// Coverage is the colour map's alpha. Normals keep the axes of their file.
Surface load_material_maps(const MaterialMaps& maps, int width, int height, const ImportLog& log);

}  // namespace lambent
