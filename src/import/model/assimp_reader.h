#pragma once

#include "import/import_log.h"
#include "import/model/source_model.h"

namespace lambent {

// Reads FBX, or another of Assimp's formats.
SourceModel read_with_assimp(const std::filesystem::path& path, Bytes bytes, const ImportLog& log);

}  // namespace lambent
