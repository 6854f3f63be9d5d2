#pragma once

#include <numbers>

#include "light/lighting.h"

namespace lambent::gbc {

// The console's angles are 256 to the turn.
constexpr float radians_per_step = 2 * std::numbers::pi_v<float> / 256;

struct LightAngles {
    int azimuth = 0;
    int zenith = 0;

    glm::vec3 direction() const { return direction_at(azimuth * radians_per_step, zenith * radians_per_step); }
};

// What a picture depends on.
struct Pose {
    int view = 0;
    LightAngles light;
    int look = 0;
};

}  // namespace lambent::gbc
