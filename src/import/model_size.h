#pragma once

#include <cstdint>
#include <filesystem>

#include "import/model_materials.h"

// Each of these throws an Error that names the file and the limit that it is past.
namespace lambent {

void check_model_file_size(const std::filesystem::path& path);
void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path);
// Counts a glTF's or an OBJ's triangles without making room for them, which Assimp cannot do.
void check_declared_model_size(const std::filesystem::path& path, ModelFormat format);

}  // namespace lambent
