// Chooses the palettes that all of a tileset's variants share.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace lambent::gbc::lamp {

constexpr int most_palettes = 8;

// To and from the space in which errors are measured: sRGB, with its chroma stretched. Light beyond white is lost.
glm::vec3 seen(glm::vec3 linear);
glm::vec3 linear_of(glm::vec3 appearance);

// How a pixel or a palette's colour looks. A game can mix any light from these two.
struct Appearance {
    glm::vec3 night{0};  // under the project's ambient light, and whatever it gets of the lamp
    glm::vec3 day{0};    // under white ambient light alone, which is as it was drawn
};

// Some pixels that want the same colour.
struct Sample {
    Appearance wanted;
    float night_weight = 0, day_weight = 0;
    int swatch = -1;  // samples that share one are parts of one even surface, and should match across tiles
};

// Pixels that must share a palette.
struct SampleSet {
    std::vector<Sample> samples;
    bool is_unlit = false;  // so it may use only colours that ignore the lamp
};

struct FittedPalette {
    std::array<Appearance, 4> colors;
    std::array<bool, 4> ignores_lamp{};

    // `unlit` is as for a SampleSet.
    int nearest(const Sample& sample, bool unlit) const;
};

float error_of(const Sample& sample, const Appearance& shown);

struct ColorChoice {
    std::vector<FittedPalette> palettes;
    std::vector<int> palette_of;       // each set
    std::vector<Appearance> swatches;  // how each is mostly shown

    // The sample, drawn towards the colour that its swatch has elsewhere.
    Sample matched(Sample sample) const;
};

// Unlit sets keep to the first `unlit_palettes`.
ColorChoice choose_night_colors(std::span<const SampleSet> sets, int palettes, int unlit_palettes, glm::vec3 ambient);
// The night's colours that ignore the lamp are only adjusted, so unlit tiles look right until they are redrawn.
ColorChoice choose_day_colors(std::span<const SampleSet> sets, const std::vector<FittedPalette>& night);

}  // namespace lambent::gbc::lamp
