#include "light/shadows.h"

#include <algorithm>
#include <glm/geometric.hpp>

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

glm::vec3 shade(const Subject& subject, const Texel& texel, const Lighting& lighting) {
    const Finish& finish = subject.materials[texel.material].finish;
    if (finish.unlit) return texel.albedo;
    if (!subject.has_shadows) return shade(texel.albedo * texel.occlusion, texel.normal, finish, lighting);
    Reach reach{texel.occlusion};
    for (std::size_t i = 0; texel.shadows && i < std::min(lighting.lights.size(), reach.lights.size()); ++i)
        reach.lights[i] = texel.shadows & shadow_bit(lighting.lights[i].direction) ? 0 : 1;
    return shade(texel.albedo, texel.normal, finish, lighting, {0, 0, 1}, reach);
}

}  // namespace lambent
