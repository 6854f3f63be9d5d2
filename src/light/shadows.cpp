#include "light/shadows.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "light/lighting.h"

namespace lambent {

std::span<const glm::vec3> shadow_directions() {
    static const std::vector<glm::vec3> directions = fibonacci_directions(shadow_direction_count);
    return directions;
}

std::uint32_t shadow_bit(glm::vec3 light) {
    const auto directions = shadow_directions();
    const auto nearest =
        std::ranges::max_element(directions, {}, [&](glm::vec3 other) { return glm::dot(light, other); });
    return 1U << (nearest - directions.begin());
}

}  // namespace lambent
