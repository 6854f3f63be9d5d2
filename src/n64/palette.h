#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "cluster/lit_space.h"
#include "cluster/points.h"
#include "n64/page.h"
#include "shading/lambent_shade.h"

namespace lambent::n64 {

// A five-bit sRGB level plus the offset is very nearly a power of linear light. The shading library relies on it.
constexpr float level_offset = 1.5F, level_exponent = 2.37F;

// What a light multiplies such a sum by.
inline float encoded_light(float linear) { return std::pow(linear, 1 / level_exponent); }

// From 0 to 31, unrounded.
float level_of(float linear);
inline glm::vec3 levels_of(glm::vec3 linear) { return {level_of(linear.r), level_of(linear.g), level_of(linear.b)}; }

inline std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.F, 1.F)));
}

// Clusters rows of `width` texels into at most `colors` entries. Texels that are not covered share a transparent one.
// `positions` may be empty. So may `extra`: more coordinates for each texel, on the scale of the LitSpace's, in which
// the texels of an entry should agree too.
IndexedTexture index_texels(std::span<const Texel> texels, int width, std::span<const float> weights,
                            std::span<const glm::vec3> positions, int colors, const LitSpace& space, Points extra = {});

// The entries as the shading library takes them, padded with black to `block_count` blocks.
std::vector<lambent_block> to_blocks(std::span<const Entry> entries, std::size_t block_count);

}  // namespace lambent::n64
