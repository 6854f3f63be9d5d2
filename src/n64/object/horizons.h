// An object's shadows on itself. Each texel knows from which directions the model hides the sky, and each palette entry
// keeps one plane that best divides those from the rest: its horizon.
#pragma once

#include <array>
#include <span>

#include "bake/ray_scene.h"
#include "n64/page.h"

namespace lambent::n64 {

// More directions place shadows more exactly, and each costs a ray for half the texels.
constexpr int sky_directions = 96;

struct SkyView {
    std::array<bool, sky_directions> faced{}, blocked{};  // only a direction that is faced is tested
    float share = 1;                                      // of the sky that is open, by the cosine
};

// Neighbouring points should be next to each other. Those in a row that have the same number in `teams` lie so close
// that they take turns to cast the rays.
std::vector<SkyView> sky_views(const RayScene& occluders, std::span<const SurfacePoint> points,
                               std::span<const int> teams);

// How the light that a texel loses to shadow depends on its direction, on the scale of a LitSpace.
constexpr int shadow_dimensions = 4;
std::array<float, shadow_dimensions> shadow_feature(const Texel& texel, const SkyView& view);

// The share of a light from this direction that the console lets past a horizon.
float sunshine_over(glm::vec4 horizon, glm::vec3 to_light);

// Sets each entry's horizon from the views of its texels.
void fit_horizons(IndexedTexture& texture, std::span<const SkyView> views, std::span<const float> weights);

}  // namespace lambent::n64
