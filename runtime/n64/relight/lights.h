// Where the lights stand, in the model's space.
#pragma once

#include "shading/lambent_shade.h"
#include "formats/model.h"

namespace console {

inline Vector sun_direction(const Pose& pose) {
    return direction_from(pose.light_azimuth - pose.turn, pose.light_elevation);
}

inline Vector lamp_position(const Lamp& lamp, const Pose& pose) {
    return lamp.centre + lamp.radius * direction_from(lamp.start_angle + pose.lamp_angle - pose.turn, 0);
}

inline std::int32_t shading_number(float value) { return static_cast<std::int32_t>(value * LAMBENT_ONE); }

// A vector as the shading library takes it.
struct ShadingVector {
    std::int32_t values[3];

    explicit ShadingVector(Vector v) : values{shading_number(v.x), shading_number(v.y), shading_number(v.z)} {}
};

}  // namespace console
