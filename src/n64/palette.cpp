#include "n64/palette.h"

#include <algorithm>
#include <cmath>

#include "cluster/lit_palette.h"

namespace lambent::n64 {

float level_of(float linear) { return 31 * linear_to_srgb(std::clamp(linear, 0.F, 1.F)); }

IndexedTexture index_texels(std::span<const Texel> texels, int width, std::span<const float> weights,
                            std::span<const glm::vec3> positions, int colors, const LitSpace& space) {
    std::vector<float> solid_weights(weights.begin(), weights.end());
    bool has_holes = false;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        if (texels[i].covered()) continue;
        has_holes |= weights[i] > 0;
        solid_weights[i] = 0;
    }
    const bool is_empty = std::ranges::max(solid_weights) == 0;
    const std::span<const float> used_weights = is_empty ? weights : solid_weights;
    const LitPalette palette = lit_palette(texels, colors - (has_holes ? 1 : 0), space, {.weights = used_weights});

    IndexedTexture texture{{width, static_cast<int>(texels.size()) / width}};
    texture.indices.cells = palette.indices;
    for (const PaletteEntry& entry : palette.entries) {
        const LitPoint point = entry.point();
        texture.entries.push_back({point.albedo, point.normal});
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
        block.opaque[lane] = entry.opaque ? 1 : 0;
    }
    return blocks;
}

double rsp_cycles_a_block(bool has_highlight, int lamps) {
    const int instructions = has_highlight ? 40 + 24 * lamps : lamps > 0 ? 19 + 14 * lamps : 6;
    return 2 * 16 * instructions + (sizeof(lambent_block) + 32) / 4.0;
}

}  // namespace lambent::n64
