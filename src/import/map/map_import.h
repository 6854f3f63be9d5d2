#pragma once

#include <filesystem>
#include <vector>

#include "base/tile_map.h"
#include "import/image/made_normals.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

// By its extension: .tmx or .tmj. A .json file is read, since it may be a sheet's data instead.
bool is_tiled_map(Files& files, const std::filesystem::path& path);

// One room for each Tiled map, or for each image (with its normal map) among these files and folders, all in one
// tileset. The rooms' tiles come first in it, and then those that only stamps use.
TileMap import_map(const std::vector<std::filesystem::path>& inputs, const InputOptions& options, const ImportLog& log);

// The normal maps that import_map makes for the tilesets of these Tiled maps when they have none.
std::vector<MadeNormalMap> make_tileset_normals(const std::vector<std::filesystem::path>& maps, InputOptions options,
                                                const ImportLog& log);

}  // namespace lambent
