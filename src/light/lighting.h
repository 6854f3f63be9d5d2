#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "base/surface.h"

namespace lambent {

class Environment;

struct Light {
    glm::vec3 direction{0, 0, 1};  // unit, towards the light
    glm::vec3 color{0.85F};
    bool gives_highlights = true;
};

// The floating-point model that every encoder optimises for and every test compares with.
struct Lighting {
    std::vector<Light> lights{Light{}};
    glm::vec3 ambient{0.15F};
    float highlight = 0;   // for parts that name no strength of their own
    float tightness = 24;  // likewise
    int toon_bands = 0;    // steps of the diffuse term; 0 is smooth
    glm::vec3 rim{0};      // added where the surface turns away from the eye
    // If set, it stands for the ambient, and is turned by this share of a turn.
    std::shared_ptr<const Environment> environment;
    float environment_turn = 0;

    float strength_on(const Finish& finish) const { return finish.highlight < 0 ? highlight : finish.highlight; }
    float tightness_on(const Finish& finish) const { return finish.tightness < 0 ? tightness : finish.tightness; }
};

// The shares of the ambient light, and of the first two lights, that reach a point.
struct Reach {
    float ambient = 1;
    std::array<float, 2> lights{1, 1};
};

// The Lambert term for a cosine, in `toon_bands` steps if that is not 0.
float diffuse_term(float cosine, int toon_bands);
// The Blinn-Phong term for the cosine between the normal and the half vector.
float highlight_term(float cosine, float tightness);
// The rim term for the cosine between the normal and the eye.
float rim_term(float cosine);

// The linear colour of a point, unclamped. `eye` is the unit direction towards the viewer.
glm::vec3 shade(glm::vec3 albedo, glm::vec3 normal, const Finish& finish, const Lighting& lighting,
                glm::vec3 eye = {0, 0, 1}, const Reach& reach = {});

// The unit vector at `zenith` from the z axis and `azimuth` from the x axis, both in radians.
glm::vec3 direction_at(float azimuth, float zenith);

// Equal-area directions on the +z hemisphere, or on the whole sphere. Relit PSNR is taken over 64 of them.
std::vector<glm::vec3> fibonacci_directions(int count, bool whole_sphere = false);

}  // namespace lambent
