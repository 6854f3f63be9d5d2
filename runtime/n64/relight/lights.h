// Where the lights stand, in the model's space.
#pragma once

#include <span>

#include "formats/model.h"
#include "relight/lambent_lights.h"

namespace console {

inline Vector sun_direction(const Pose& pose) {
    return direction_from(pose.light_azimuth - pose.turn, pose.light_elevation);
}

inline Vector lamp_position(const Lamp& lamp, const Pose& pose) {
    return lamp.centre + lamp.radius * direction_from(lamp.start_angle + pose.lamp_angle - pose.turn, 0);
}

inline void put_vector(float (&to)[3], Vector from) {
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
}

inline lambent_lights lights_at(const Pose& pose, Vector sun_color, Vector ambient, std::span<const Lamp> lamps) {
    lambent_lights lights{};
    put_vector(lights.to_sun, sun_direction(pose));
    put_vector(lights.sun_color, sun_color);
    put_vector(lights.ambient, ambient);
    for (const Lamp& lamp : lamps) {
        lambent_lamp& placed = lights.lamps[lights.lamp_count++];
        put_vector(placed.position, lamp_position(lamp, pose));
        put_vector(placed.color, lamp.color);
        placed.range = lamp.range;
    }
    return lights;
}

inline std::int32_t shading_number(float value) { return static_cast<std::int32_t>(value * LAMBENT_ONE); }

// A vector as the shading library takes it.
struct ShadingVector {
    std::int32_t values[3];

    explicit ShadingVector(Vector v) : values{shading_number(v.x), shading_number(v.y), shading_number(v.z)} {}
};

}  // namespace console
