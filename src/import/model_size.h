#pragma once

#include <cstdint>
#include <filesystem>

// Each of these throws an Error that names the file and the limit that it is past.
namespace lambent {

void check_model_file_size(const std::filesystem::path& path);
void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path);
// Counts an OBJ's faces without making room for them, which Assimp cannot do.
void check_obj_faces(const std::filesystem::path& path);
// Assimp makes room for whatever counts an OFF's or a PLY's header gives.
void check_header_counts(const std::filesystem::path& path);

}  // namespace lambent
