#include "n64/scenery/tile_fit.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/color.h"
#include "cluster/kmeans.h"

namespace lambent::n64 {
namespace {

// Grey, two of hue, and three of how the colour swings with the light. LitSpace is for an unfiltered texel under a hard
// light; these can be blended as the RDP does, and suit a scene's light, half of which is ambient.
constexpr int appearance_size = 6;
using Appearance = std::array<float, appearance_size>;
constexpr float hue_weight = 0.45F;

float swing_of(glm::vec3 srgb) { return 0.4F * (luminance(srgb) + 0.05F); }

Appearance appearance_of(const Texel& texel) {
    const glm::vec3 srgb(linear_to_srgb(texel.albedo.r), linear_to_srgb(texel.albedo.g),
                         linear_to_srgb(texel.albedo.b));
    const float grey = luminance(srgb);
    const glm::vec3 tilt = swing_of(srgb) * (texel.normal - glm::vec3(0, 0, 1));
    // What tilts is darker, on the whole.
    return {grey + 0.5F * tilt.z, hue_weight * (srgb.r - grey), hue_weight * (srgb.b - grey), tilt.x, tilt.y, tilt.z};
}

Entry entry_of(const float* appearance) {
    const float grey = appearance[0] - 0.5F * appearance[5];
    glm::vec3 srgb(grey + appearance[1] / hue_weight, 0, grey + appearance[2] / hue_weight);
    srgb.g = (grey - luminance(srgb)) / luminance({0, 1, 0});
    srgb = glm::clamp(srgb, 0.F, 1.F);
    const glm::vec3 normal =
        glm::vec3(appearance[3], appearance[4], appearance[5]) / swing_of(srgb) + glm::vec3(0, 0, 1);
    return {{srgb_to_linear(srgb.r), srgb_to_linear(srgb.g), srgb_to_linear(srgb.b)},
            normal / std::max(glm::length(normal), 1.F)};
}

void add(Appearance& sum, float factor, const Appearance& appearance) {
    for (int i = 0; i < appearance_size; ++i) sum[i] += factor * appearance[i];
}

// The RDP blends three texels, so each one's share falls to nothing at these six.
constexpr std::array<glm::ivec2, 6> filter_reach{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}};

template <class Cell>
const Cell& wrapped_at(const Grid<Cell>& grid, glm::ivec2 p) {
    return grid((p.x + grid.width) % grid.width, (p.y + grid.height) % grid.height);
}

// Appends one level's texels: their appearances, and 1 if they are solid or else 0.
void add_level(const Grid<Texel>& samples, std::vector<float>& appearances, std::vector<float>& solid) {
    Grid<Appearance> fine(samples.width, samples.height);
    std::ranges::transform(samples.cells, fine.cells.begin(), appearance_of);
    const int size = samples.width / tile_samples;
    Grid<Appearance> soft(size, size, Appearance{});
    for (int i = 0; i < size * size; ++i) {
        float total = 1e-9F;
        Appearance sum{};
        for (int y = 1 - tile_samples; y < tile_samples; ++y) {
            for (int x = 1 - tile_samples; x < tile_samples; ++x) {
                const glm::ivec2 place = tile_samples * glm::ivec2(i % size, i / size) + glm::ivec2(x, y);
                const int nearness = std::max(tile_samples - std::max({std::abs(x), std::abs(y), std::abs(x + y)}), 0);
                const float share = static_cast<float>(nearness) * wrapped_at(samples, place).coverage;
                add(sum, share, wrapped_at(fine, place));
                total += share;
            }
        }
        add(soft.cells[i], 1 / total, sum);
        solid.push_back(2 * total >= tile_samples * tile_samples * tile_samples ? 1 : 0);
    }

    // Two rounds of Gauss-Seidel on the normal equations, whose products are those of three samples. More would ring.
    Grid<Appearance> sharp = soft;
    const std::span<const float> is_solid = std::span(solid).last(soft.cells.size());
    constexpr float own_product = 5.F / 9, neighbour_product = (1 - own_product) / 6;
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < size * size; ++i) {
            Appearance appearance{};
            add(appearance, 1 / own_product, soft.cells[i]);
            for (const glm::ivec2 step : filter_reach) {
                const int next = (i / size + step.y + size) % size * size + (i + step.x + size) % size;
                add(appearance, -neighbour_product / own_product,
                    is_solid[next] > 0 ? sharp.cells[next] : soft.cells[i]);
            }
            sharp.cells[i] = appearance;
        }
    }
    for (const Appearance& appearance : sharp.cells)
        appearances.insert(appearances.end(), appearance.begin(), appearance.end());
}

}  // namespace

IndexedTexture fit_tile(std::span<const Grid<Texel>> levels) {
    std::vector<float> appearances, solid;
    for (const Grid<Texel>& level : levels) add_level(level, appearances, solid);
    const bool has_holes = std::ranges::min(solid) == 0, is_empty = std::ranges::max(solid) == 0;
    const std::span<const float> weights = is_empty ? std::span<float>() : solid;
    const int colors = has_holes ? 15 : 16, width = levels[0].width / tile_samples;
    const Clusters clusters = kmeans({appearances, appearance_size}, colors, {.weights = weights, .relocations = 6});

    IndexedTexture tile{{width, static_cast<int>(solid.size()) / width}};
    for (int i = 0; i < colors; ++i)
        tile.entries.push_back(entry_of(&clusters.centres[std::size_t{appearance_size} * i]));
    // Filtering blends a hole's colour into its edges, so it takes the mean of the rest.
    if (has_holes)
        tile.entries
            .emplace_back(entry_of(kmeans({appearances, appearance_size}, 1, {.weights = weights}).centres.data()))
            .opaque = false;
    for (std::size_t i = 0; i < solid.size(); ++i) tile.indices.cells[i] = solid[i] > 0 ? clusters.labels[i] : colors;
    return tile;
}

}  // namespace lambent::n64
