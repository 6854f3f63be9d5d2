#include "n64/palette.h"

#include <algorithm>
#include <cmath>

#include "cluster/kmeans.h"
#include "cluster/lit_palette.h"

namespace lambent::n64 {
namespace {

Entry entry_at(const LitPoint& point) { return {point.albedo, point.normal}; }

void cluster_with_extra(std::span<const Texel> texels, std::span<const float> weights, int colors,
                        const LitSpace& space, Points extra, IndexedTexture& texture) {
    // More, or any relocation, doubles the time for a few hundredths of a decibel.
    constexpr int iterations = 6;
    const int dimensions = LitSpace::dimensions + extra.dimensions;
    std::vector<float> features;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        std::ranges::copy(space.feature(texels[i].albedo, texels[i].normal), std::back_inserter(features));
        features.insert(features.end(), extra[i], extra[i] + extra.dimensions);
    }
    const Clusters clusters = kmeans({features, dimensions}, colors, {.weights = weights, .iterations = iterations});
    std::vector<int> numbers(colors, -1);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const int label = clusters.labels[i];
        if (numbers[label] < 0) {
            numbers[label] = static_cast<int>(texture.entries.size());
            texture.entries.push_back(
                entry_at(space.point({Points{clusters.centres, dimensions}[label], LitSpace::dimensions})));
        }
        texture.indices.cells[i] = static_cast<std::uint8_t>(numbers[label]);
    }
}

}  // namespace

float level_of(float linear) { return 31 * linear_to_srgb(std::clamp(linear, 0.F, 1.F)); }

IndexedTexture index_texels(std::span<const Texel> texels, int width, std::span<const float> weights,
                            std::span<const glm::vec3> positions, int colors, const LitSpace& space, Points extra) {
    std::vector<float> solid_weights(weights.begin(), weights.end());
    bool has_holes = false;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        if (texels[i].covered()) continue;
        has_holes |= weights[i] > 0;
        solid_weights[i] = 0;
    }
    const bool is_empty = std::ranges::max(solid_weights) == 0;
    const std::span<const float> used_weights = is_empty ? weights : solid_weights;
    IndexedTexture texture{{width, static_cast<int>(texels.size()) / width}};
    const int solid_colors = colors - (has_holes ? 1 : 0);
    if (extra.coordinates.empty()) {
        const LitPalette palette = lit_palette(texels, solid_colors, space, {.weights = used_weights});
        texture.indices.cells = palette.indices;
        for (const PaletteEntry& entry : palette.entries) texture.entries.push_back(entry_at(entry.point()));
    } else {
        cluster_with_extra(texels, used_weights, solid_colors, space, extra, texture);
    }
    if (has_holes) {
        // Filtering blends its colour into the edges of holes, so it takes the mean of the rest.
        const LitPoint mean = space.fit(texels, used_weights);
        for (std::size_t i = 0; i < texels.size(); ++i) {
            if (!texels[i].covered()) texture.indices.cells[i] = static_cast<std::uint8_t>(texture.entries.size());
        }
        texture.entries.push_back({.albedo = mean.albedo, .normal = mean.normal, .opaque = false});
    }

    std::vector<float> totals(texture.entries.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (weights[i] == 0) continue;
        const int index = texture.indices.cells[i];
        totals[index] += weights[i];
        texture.entries[index].position +=
            (positions[i] - texture.entries[index].position) * (weights[i] / totals[index]);
    }
    return texture;
}

std::vector<lambent_block> to_blocks(std::span<const Entry> entries, std::size_t block_count) {
    std::vector<lambent_block> blocks(block_count);
    for (std::size_t i = 0; i < 16 * block_count; ++i) {
        const Entry entry = i < entries.size() ? entries[i] : Entry{};
        lambent_block& block = blocks[i / 16];
        const std::size_t lane = i % 16;
        for (int c = 0; c < 3; ++c) {
            const auto normal = static_cast<std::uint32_t>(std::lround(256 + 255 * entry.normal[c]));
            block.normal[c][lane / 2] |= normal << (lane % 2 == 0 ? 16 : 0);
            const float level = level_of(entry.albedo[c]);
            block.albedo[c][lane] =
                static_cast<std::uint8_t>(std::lround(255 * (level + level_offset) / (31 + level_offset)));
            block.position[c][lane] =
                static_cast<std::int8_t>(std::clamp(std::lround(128 * entry.position[c]), -128L, 127L));
        }
        for (int c = 0; c < 4; ++c)
            block.horizon[c][lane] = static_cast<std::int8_t>(std::lround(127 * entry.horizon[c]));
        block.opaque[lane] = entry.opaque ? 1 : 0;
    }
    return blocks;
}

}  // namespace lambent::n64
