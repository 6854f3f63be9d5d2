#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <vector>

#include "base/image.h"

// Measures of a sample of pixels, for telling what an image holds and how it is encoded.
namespace lambent {

using ColorSamples = std::vector<glm::vec3>;  // as stored

struct PixelSurvey {
    ColorSamples telling;             // opaque, and neither background, black, white nor mid-grey
    std::vector<glm::vec2> outwards;  // for each of those: right and up, towards neighbours that are not telling
    std::optional<glm::vec3> border;  // the colour of much of an opaque image's border
    bool has_grey_areas = false;
    std::size_t opaque = 0, colorless = 0;
    std::array<std::size_t, 256> green_levels{};  // how many opaque pixels have each

    bool is_grey() const { return 100 * colorless >= 99 * opaque; }
};

PixelSurvey survey_pixels(std::span<const Image* const> images);

// Within what dithering or a good JPEG moves a colour.
inline bool is_near(glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) < 0.025F; }

template <class Test>
float share_of(const ColorSamples& samples, const Test& test) {
    return static_cast<float>(std::ranges::count_if(samples, test)) / std::max<std::size_t>(samples.size(), 1);
}

// Anti-aliasing alone leaves a length error of 0.01 to 0.05; a wrong encoding leaves 0.15 or more on a round object.
constexpr float fair_length_error = 0.09F;

// The mean distance from unit length, in which no one pixel counts for much.
template <class Decode>
float length_error(const ColorSamples& samples, const Decode& decode) {
    constexpr float most_counted = 0.25F;
    double sum = 0;
    for (const glm::vec3 stored : samples) sum += std::min(most_counted, std::abs(glm::length(decode(stored)) - 1));
    return static_cast<float>(sum / samples.size());
}

// A curve fitted to Blender's Filmic transform: close enough to recognise it, not to undo it.
glm::vec3 without_filmic(glm::vec3 stored);
// Blue stays at one end of its range, give or take a JPEG's noise, where red and green say that it should move.
bool lacks_z(const ColorSamples& samples);
// Vectors were saved without 0.5 n + 0.5, so most have a component clipped to 0.
bool lacks_remap(const ColorSamples& samples);

}  // namespace lambent
