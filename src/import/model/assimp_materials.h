#pragma once

#include "import/model/source_model.h"

struct aiScene;

namespace lambent {

// Adds each of Assimp's materials to the model, with its images. `extension` tells the format.
void read_assimp_materials(const aiScene& source, const std::string& extension, SourceModel& model);

}  // namespace lambent
