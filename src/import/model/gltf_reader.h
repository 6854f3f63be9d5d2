#pragma once

#include <optional>

#include "import/import_log.h"
#include "import/model/source_model.h"

namespace lambent {

// Reads a .gltf or .glb. Gives nothing for glTF 1, which is another format.
std::optional<SourceModel> read_gltf(const std::filesystem::path& path, const Bytes& bytes, const ImportLog& log);

}  // namespace lambent
