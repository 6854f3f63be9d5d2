#pragma once

#include <filesystem>
#include <glm/mat3x2.hpp>
#include <vector>

#include "base/scene.h"
#include "import/import_log.h"

struct aiScene;

namespace lambent {

enum class ModelFormat { gltf, obj, fbx, other };

// Where one of a vertex's two sets of texture coordinates comes from.
struct UvSource {
    unsigned channel = 0;
    glm::mat3x2 transform{1};  // from Assimp's coordinates to ours

    bool operator==(const UvSource&) const = default;
};

// Fills the scene's materials, starting with one for each of the source's, and gives the UV sets that each needs.
std::vector<std::vector<UvSource>> import_materials(const aiScene& source, ModelFormat format,
                                                    const std::filesystem::path& model, Scene& scene,
                                                    const ImportLog& log);

}  // namespace lambent
