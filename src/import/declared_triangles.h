#pragma once

#include <cstdint>
#include <filesystem>

namespace lambent {

// The fewest triangles that an OBJ, FBX, STL, PLY, OFF or COLLADA file holds, found in little time and memory.
// Counting stops once it is past `enough`. It is 0 for other formats.
// Throws an Error if a header counts more items than the file has bytes, which Assimp would make room for.
std::int64_t declared_triangles(const std::filesystem::path& path, std::int64_t enough);

}  // namespace lambent
