#pragma once

#include <filesystem>

#include "base/files.h"

namespace lambent {

// Looks at a glTF or GLB before Assimp does. Throws an Error if it declares too many triangles.
// Gives the files, if any, that Assimp must be handed in place of those on disk.
Artifacts preflight_gltf(Files& files, const std::filesystem::path& path);

}  // namespace lambent
