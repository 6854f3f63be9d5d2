#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace lambent {

// The fewest triangles that an OBJ, STL, PLY, OFF, FBX or COLLADA file can hold, found without parsing it; else 0.
// `contents` may be only its start. Throws an Error if a header counts more items than the file could hold.
std::int64_t declared_triangles(std::string_view contents, std::uintmax_t file_size, const std::filesystem::path& path);

// Throws an Error that names the file if this is past the limit.
void check_triangle_count(std::int64_t triangles, const std::filesystem::path& path);

}  // namespace lambent
