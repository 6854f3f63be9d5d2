#include "light/lighting.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "light/environment.h"

namespace lambent {

float diffuse_term(float cosine, int toon_bands) {
    const float smooth = std::clamp(cosine, 0.F, 1.F);
    if (toon_bands == 0) return smooth;
    const auto steps = static_cast<float>(toon_bands - 1);
    return std::ceil(smooth * steps) / steps;
}

float highlight_term(float cosine, float tightness) { return std::pow(std::max(cosine, 0.F), tightness); }

float rim_term(float cosine) {
    const float away = 1 - std::clamp(cosine, 0.F, 1.F);
    return away * away * away;
}

glm::vec3 shade(glm::vec3 albedo, glm::vec3 normal, const Finish& finish, const Lighting& lighting, glm::vec3 eye,
                const Reach& reach) {
    if (finish.unlit) return albedo;
    const float strength = lighting.strength_on(finish);
    const float tightness = lighting.tightness_on(finish);

    glm::vec3 arriving = lighting.ambient;
    if (const auto& environment = lighting.environment) {
        arriving = environment->light_at(environment->place_of(normal) - glm::vec2(lighting.environment_turn, 0));
    }
    arriving = arriving * reach.ambient + finish.glow;
    glm::vec3 reflected = lighting.rim * rim_term(glm::dot(normal, eye));
    for (std::size_t i = 0; i < lighting.lights.size(); ++i) {
        const Light& light = lighting.lights[i];
        const glm::vec3 color = light.color * (i < reach.lights.size() ? reach.lights[i] : 1);
        arriving += color * diffuse_term(glm::dot(normal, light.direction), lighting.toon_bands);
        if (strength == 0 || !light.gives_highlights) continue;
        const glm::vec3 half = light.direction + eye;
        const float cosine = glm::dot(normal, half) / std::max(glm::length(half), 1e-6F);
        reflected += color * strength * highlight_term(cosine, tightness);
    }
    return albedo * arriving + reflected;
}

glm::vec3 direction_at(float azimuth, float zenith) {
    return {std::sin(zenith) * std::cos(azimuth), std::sin(zenith) * std::sin(azimuth), std::cos(zenith)};
}

std::vector<glm::vec3> fibonacci_directions(int count, bool whole_sphere) {
    const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
    std::vector<glm::vec3> directions;
    for (int i = 0; i < count; ++i) {
        const double z = 1 - (i + 0.5) / count * (whole_sphere ? 2 : 1);
        const double radius = std::sqrt(1 - z * z);
        directions.emplace_back(radius * std::cos(i * golden_angle), radius * std::sin(i * golden_angle), z);
    }
    return directions;
}

}  // namespace lambent
