#pragma once

#include <glm/mat3x3.hpp>
#include <string>

#include "base/surface.h"
#include "import/image/map_name.h"
#include "project/input_options.h"

namespace lambent {

struct NormalAxes {
    glm::mat3 to_light_space{1};
    std::string description;
};

NormalAxes axes_of(NormalSpace space);

// Finds the axes of normals that are still as their files had them, from silhouettes or else from curl.
// A green direction that the file is `named` for beats both.
NormalAxes detect_axes(const Subject& subject, bool may_be_world, std::optional<Green> named);

}  // namespace lambent
