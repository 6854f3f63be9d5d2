#pragma once

#include <map>
#include <string>

#include "base/scene.h"

struct aiScene;

namespace lambent {

using NodesByName = std::map<std::string, int, std::less<>>;

// Fills the scene's nodes, instances, animations and lights, under a root that applies `upright`.
NodesByName import_nodes(const aiScene& source, const glm::mat4& upright, Scene& scene);

}  // namespace lambent
