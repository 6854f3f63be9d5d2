#pragma once

#include <optional>
#include <span>

#include "base/image.h"
#include "base/scene.h"
#include "light/sky_map.h"
#include "project/project.h"

namespace lambent::n64 {

// Light from afar, in the lighting model's units: a white surface under an even sky of 1 shows 1.
struct Sky {
    SkyMap radiance;         // without the sun
    Grid<float> irradiance;  // equirectangular too, and grey: the light on a surface that faces each way
    glm::vec3 sun_color{0};
    float sun_azimuth = 0;  // in radians, as console::direction_from takes them
    float sun_elevation = 0;
    std::string sun_source;  // for the summary

    glm::vec3 radiance_towards(glm::vec3 direction) const;
    float irradiance_facing(glm::vec3 normal) const;
    // The direction of the sun, this many sun steps round its circle.
    glm::vec3 sun_at(int step) const;
};

// The sun comes from --sun, or else a directional light of the model, or else the image, or else the built-in sky.
// `image` is that of --sky. Throws an Error that names it if it cannot be a sky.
Sky make_sky(const std::optional<Image>& image, std::span<const SceneLight> lights, const Project& project);

}  // namespace lambent::n64
