#pragma once

#include "import/model/model_textures.h"
#include "import/model/source_model.h"

namespace lambent {

// Where one of a vertex's sets of texture coordinates comes from.
struct UvSource {
    int set = 0;  // as the reader filled them
    glm::mat3x2 transform{1};

    bool operator==(const UvSource&) const = default;
};

// Fills the scene's materials, starting with one for each of the source's, and gives the UV sets that each needs.
std::vector<std::vector<UvSource>> import_materials(const SourceModel& source, ModelTextures& textures, Scene& scene);

}  // namespace lambent
