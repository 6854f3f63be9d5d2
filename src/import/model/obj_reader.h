#pragma once

#include "import/import_log.h"
#include "import/model/source_model.h"

namespace lambent {

// Reads an .obj, and the .mtl files that it names.
SourceModel read_obj(const std::filesystem::path& path, const Bytes& bytes, const ImportLog& log);

}  // namespace lambent
