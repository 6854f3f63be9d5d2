#pragma once

#include <map>

#include "import/model/source_model.h"

namespace lambent {

// A material's statements: each keyword, in lower case, with the rest of its line.
using MtlStatements = std::map<std::string, std::string>;

// Adds the materials of an .mtl file, by name.
void read_mtl(std::string_view text, std::map<std::string, MtlStatements>& library);

// Adds the material's images to the model.
SourceMaterial mtl_material(const std::string& name, const MtlStatements& statements, SourceModel& model);

}  // namespace lambent
