#include "light/point_light.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace lambent {

Light PointLight::at(glm::vec2 point) const {
    const glm::vec3 towards = place - glm::vec3(point, 0);
    const float left = std::max(0.F, 1 - (towards.x * towards.x + towards.y * towards.y) / (radius * radius));
    return {glm::normalize(towards), color * (left * left)};
}

}  // namespace lambent
