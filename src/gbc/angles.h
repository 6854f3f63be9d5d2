#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <numbers>

#include "light/lighting.h"

namespace lambent::gbc {

// The console's angles are 256 to the turn.
constexpr float radians_per_step = 2 * std::numbers::pi_v<float> / 256;

// From the upper left, as artists light things.
constexpr int first_azimuth = 96;
constexpr int standard_zenith = 36;

struct LightAngles {
    int azimuth = 0;
    int zenith = 0;

    static LightAngles towards(glm::vec3 direction) {
        const auto steps = [](float radians) {
            return static_cast<int>(std::lround(radians / radians_per_step)) & 255;
        };
        return {steps(std::atan2(direction.y, direction.x)), steps(std::acos(direction.z))};
    }
    // The eye is on the z axis, so this has the same azimuth and half the zenith.
    LightAngles half_vector() const { return {azimuth, zenith / 2}; }
    glm::vec3 direction() const { return direction_at(azimuth * radians_per_step, zenith * radians_per_step); }
};

// What a picture depends on.
struct Pose {
    int view = 0;
    LightAngles light;
    int preset = 0;
    glm::ivec2 scroll{0};  // of a map
};

}  // namespace lambent::gbc
