#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>

#include "light/lighting.h"

namespace lambent {

// Bit i of Texel::shadows is for a light in the i-th of these directions, which cover the viewer's side of a view.
constexpr int shadow_direction_count = 32;
std::span<const glm::vec3> shadow_directions();

// The bit for the nearest of them.
std::uint32_t shadow_bit(glm::vec3 light);

// The linear colour of one of a subject's texels, with its occlusion and its shadows.
glm::vec3 shade(const Subject& subject, const Texel& texel, const Lighting& lighting);

}  // namespace lambent
