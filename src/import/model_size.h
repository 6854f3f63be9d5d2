#pragma once

#include <cstdint>
#include <filesystem>

// Each of these throws an Error that names the file and the limit that it is past.
namespace lambent {

void check_model_file_size(const std::filesystem::path& path);
void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path);

}  // namespace lambent
