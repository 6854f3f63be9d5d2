#include "light/environment.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/color.h"
#include "light/sky_map.h"

namespace lambent {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
// Odd multiples of the console's 64 and 16, so that the middles of its cells are middles here too.
constexpr int sectors = 192;
constexpr int rings = 48;

// With the turn about y, starting from z.
glm::vec3 upright_direction(float turn, float down) {
    const glm::vec3 about_z = direction_at(2 * half_turn * turn, half_turn * down);
    return {about_z.y, about_z.z, about_z.x};
}

}  // namespace

Environment::Environment(bool upright) : upright_(upright), lights_(sectors, rings, glm::vec3(0)) {}

glm::vec3 Environment::normal_at(int sector, int ring) const {
    const float turn = (static_cast<float>(sector) + 0.5F) / sectors, along = (static_cast<float>(ring) + 0.5F) / rings;
    return upright_ ? upright_direction(turn, along) : direction_at(2 * half_turn * turn, half_turn / 2 * along);
}

Environment Environment::from_matcap(const Image& matcap) {
    // The ball's very edge is often blended with what lies behind it.
    constexpr float radius = 0.48F;
    const Grid<glm::vec3> patches = averaged_light(matcap, std::min(matcap.width, 64), std::min(matcap.height, 64));
    Environment environment(false);
    for (int i = 0; i < sectors * rings; ++i) {
        const glm::vec3 normal = environment.normal_at(i % sectors, i / sectors);
        environment.lights_.cells[i] = patches(static_cast<int>((0.5F + radius * normal.x) * patches.width),
                                               static_cast<int>((0.5F - radius * normal.y) * patches.height));
    }
    return environment;
}

Environment Environment::from_sky(const Image& sky, std::string_view name) {
    const SkyLights lights(read_sky(sky, rings, name));
    Environment environment(true);
    for (int i = 0; i < sectors * rings; ++i)
        environment.lights_.cells[i] = lights.irradiance(environment.normal_at(i % sectors, i / sectors));
    float brightest = 1e-12F;
    for (const glm::vec3 light : environment.lights_.cells) brightest = std::max(brightest, luminance(light));
    for (glm::vec3& light : environment.lights_.cells) light /= brightest;
    return environment;
}

glm::vec2 Environment::place_of(glm::vec3 normal) const {
    if (upright_)
        return {std::atan2(normal.x, normal.z) / (2 * half_turn),
                std::acos(std::clamp(normal.y, -1.F, 1.F)) / half_turn};
    return {std::atan2(normal.y, normal.x) / (2 * half_turn),
            std::acos(std::min(std::abs(normal.z), 1.F)) / (half_turn / 2)};
}

glm::vec3 Environment::light_at(glm::vec2 place) const {
    return lights_(std::min(static_cast<int>(glm::fract(place.x) * sectors), sectors - 1),
                   std::min(static_cast<int>(place.y * rings), rings - 1));
}

}  // namespace lambent
