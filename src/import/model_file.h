#pragma once

#include <filesystem>

#include "base/scene.h"
#include "import/import_log.h"
#include "project/input_options.h"

namespace lambent {

// Assimp knows many formats by their content, so this is any file that is not an image.
bool is_model_file(Files& files, const std::filesystem::path& path);

// Reads glTF, GLB, OBJ, FBX or another of Assimp's formats.
// Throws an Error that names the file if it is damaged, past a limit or without triangles.
Scene import_model(const std::filesystem::path& path, const InputOptions& options, ImportLog log);

}  // namespace lambent
