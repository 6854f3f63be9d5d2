#pragma once

#include <glm/vec2.hpp>

#include "light/lighting.h"

namespace lambent {

// A lamp over a flat picture. Its place is in pixels: x to the right, y up and z towards the viewer.
struct PointLight {
    glm::vec3 place{0, 0, 16};
    float radius = 48;  // across the picture, at which its light ends
    glm::vec3 color{1};

    // What reaches a point of the picture.
    Light at(glm::vec2 point) const;
};

}  // namespace lambent
