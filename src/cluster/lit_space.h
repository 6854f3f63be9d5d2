#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "base/surface.h"

namespace lambent {

// Where a light may stand: anywhere on the +z side (tangent- and camera-space normals), or anywhere (object-space).
enum class LightRange { hemisphere, sphere };

struct LitPoint {
    glm::vec3 albedo{0};        // linear
    glm::vec3 normal{0, 0, 1};  // unit length
};

// A space in which near points look alike under every light. The squared distance between two features approximates
// the squared difference of the lit sRGB colours (0 to 1), summed over the channels and averaged over the lights.
// The lighting is Lighting's default: white ambient and one diffuse light. Make one LitSpace and share it.
class LitSpace {
public:
    // Three coordinates for how the colour swings as the light moves, then its average: grey, and two of hue.
    static constexpr int dimensions = 6;
    // The last two are 0 for a grey albedo, and all but constant if every texel has one colour.
    static constexpr int dimensions_without_hue = 4;
    using Feature = std::array<float, dimensions>;

    // The orthonormal basis of colours that those three are in.
    static const glm::mat3 grey_and_hues;

    explicit LitSpace(LightRange range);

    // The albedo is clamped to 0..1.
    Feature feature(glm::vec3 albedo, glm::vec3 normal) const;
    // The features of some texels, one after another.
    std::vector<float> features(std::span<const Texel> texels) const;

    // The point that looks most like a feature, or like a weighted mean of features such as a k-means centre.
    // Missing coordinates count as 0.
    LitPoint point(std::span<const float> feature) const;

    // The one point that best stands for some texels. No weights means equal weights.
    LitPoint fit(std::span<const Texel> texels, std::span<const float> weights = {}) const;

private:
    static constexpr int tone_steps = 256;
    static constexpr int tilt_steps = 32;

    // A lit channel is close to offset + gain * lit white. By the square root of the albedo.
    struct Tone {
        float offset, gain;
    };
    // Lit white has this mean over the lights, and its swing lies at (width * x, width * y, height). By the normal's z.
    struct Tilt {
        float mean, width, height;
    };

    void tabulate_tones();
    void tabulate_tilts(LightRange range);
    Tone tone(float albedo) const;
    Tilt tilt(float z) const;
    float albedo_with_mean(float mean, float white_mean) const;

    std::array<Tone, tone_steps + 1> tones_{};
    std::array<Tilt, tilt_steps + 1> tilts_{};
};

}  // namespace lambent
