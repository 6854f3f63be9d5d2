#pragma once

#include <array>
#include <optional>
#include <span>

#include "gbc/placement.h"
#include "gbc/presets.h"
#include "gbc/sprite_light.h"

// A sprite has too few colours to light each normal with one of its own. So it is shaded as a pixel artist would do it:
// its palette shows the light's strength, and its pixels move between the palette's colours to show the direction.
namespace lambent::gbc {

// A frame is stored with the light from each direction, and last with the light overhead.
constexpr int sprite_shadings = SpriteLight::directions + 1;
constexpr int overhead_shading = SpriteLight::directions;
// Below this level the ambient outweighs the light, which then shows no direction.
constexpr int least_directed_level = 2;

constexpr int shading_of(SpriteLight light) {
    return light.overhead || light.level < least_directed_level ? overhead_shading : light.direction;
}

constexpr int colors_in_a_layer = palette_colors - 1;

struct SpriteColor {
    glm::vec3 albedo{0};
    float glow = 0;
    bool unlit = false;

    glm::vec3 lit(const Lighting& lighting, int level) const;
};

// For each pixel of a frame, the number of its colour.
using SpritePixels = Grid<std::int16_t>;
constexpr int clear_pixel = -1;

// A subject's frames, in a few colours.
struct ShadedFrames {
    std::vector<SpriteColor> colors;  // at most three for each layer
    std::vector<std::array<SpritePixels, sprite_shadings>> frames;
};

// The layers that keep every colour of drawn art, or nothing if it has too many or is not drawn.
std::optional<int> layers_as_drawn(const Placement& placement);

// With colours of its own choosing, unless they are given.
ShadedFrames shade_frames(const Placement& placement, int layers, std::span<const SpriteColor> given);

}  // namespace lambent::gbc
