#pragma once

#include <filesystem>
#include <memory>

#include "import/import_log.h"

struct aiScene;

namespace lambent {

// The model, with every index checked. A node's children may be null.
std::shared_ptr<const aiScene> open_with_assimp(const std::filesystem::path& path, Bytes bytes, const ImportLog& log);

// The name that the file gave to what Assimp calls this.
std::string name_in_file(std::string name);

}  // namespace lambent
