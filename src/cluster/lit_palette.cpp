#include "cluster/lit_palette.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "cluster/kmeans.h"

namespace lambent {
namespace {

constexpr int lit_dimensions = LitSpace::dimensions;

LitSpace::Feature feature_of(const PaletteEntry& entry, const LitSpace& space) {
    const LitPoint point = entry.point();
    return space.feature(point.albedo, point.normal);
}

}  // namespace

PaletteEntry PaletteEntry::nearest_to(const LitPoint& point) {
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(127.5F * (value + 1))); };
    return {to_rgb8(point.albedo), {byte(point.normal.x), byte(point.normal.y), byte(point.normal.z)}};
}

LitPoint PaletteEntry::point() const {
    return {to_linear(albedo), glm::normalize(glm::vec3(normal[0], normal[1], normal[2]) - 127.5F)};
}

LitPalette lit_palette(std::span<const Texel> texels, int colors, const LitSpace& space,
                       const LitPaletteOptions& options) {
    std::vector<float> features(texels.size() * lit_dimensions);
    for (std::size_t index = 0; index < texels.size(); ++index) {
        std::ranges::copy(space.feature(texels[index].albedo, texels[index].normal), &features[index * lit_dimensions]);
    }
    const Points points{features, lit_dimensions};
    Clusters clusters = kmeans(points, colors, {.weights = options.weights, .relocations = options.relocations});

    std::vector<PaletteEntry> entries(colors);
    const PointTiles tiles(points);
    Matches nearest;
    for (int label = 0; label < colors; ++label) {
        const std::span centre(&clusters.centres[label * lit_dimensions], lit_dimensions);
        entries[label] = PaletteEntry::nearest_to(space.point(centre));
        std::ranges::copy(feature_of(entries[label], space), centre.begin());
    }
    tiles.match({clusters.centres, lit_dimensions}, nearest);

    LitPalette palette;
    std::vector<int> index_of(colors, -1);
    for (std::size_t texel = 0; texel < texels.size(); ++texel) {
        int& index = index_of[nearest.labels[texel]];
        if (index < 0) {
            index = static_cast<int>(palette.entries.size());
            palette.entries.push_back(entries[nearest.labels[texel]]);
        }
        palette.indices.push_back(static_cast<std::uint8_t>(index));
        palette.error += (options.weights.empty() ? 1 : options.weights[texel]) * nearest.squared_distances[texel];
    }
    return palette;
}

}  // namespace lambent
