#pragma once

#include <filesystem>
#include <string_view>

#include "base/scene.h"
#include "import/import_log.h"
#include "project/model_options.h"

namespace lambent {

// Assimp knows many formats by their content, so this is any file that is not an image.
bool is_model_file(Files& files, const std::filesystem::path& path);

// Reads glTF, GLB, OBJ, FBX or another of Assimp's formats.
// Throws an Error that names the file if it is damaged, past a limit or without triangles.
Scene import_model(const std::filesystem::path& path, const ModelOptions& options, ImportLog log);

// Some damaged files crash or hang Assimp, which only the program around this library can survive. So that it may, a
// stage of progress with this prefix and a file's path is at 0 as Assimp is given each file, and at 1 when it is done.
constexpr std::string_view assimp_stage = "parsing ";

}  // namespace lambent
