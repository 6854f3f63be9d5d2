#pragma once

#include <filesystem>
#include <memory>

#include "base/artifacts.h"
#include "import/import_log.h"

struct aiScene;

namespace lambent {

// The model with its polygons cut into triangles and every index checked. A node's children may be null.
// `substitutes` are read in place of the files with their names.
std::shared_ptr<const aiScene> read_with_assimp(const std::filesystem::path& path, const Artifacts& substitutes,
                                                const ImportLog& log);

}  // namespace lambent
