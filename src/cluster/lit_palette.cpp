#include "cluster/lit_palette.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "cluster/kmeans.h"

namespace lambent {
namespace {

LitSpace::Feature feature_of(const PaletteEntry& entry, const LitSpace& space) {
    const LitPoint point = entry.point();
    return space.feature(point.albedo, point.normal);
}

// Rounds a centre to an entry, then steps each byte so that one's rounding makes up for another's.
PaletteEntry entry_for(std::span<const float> centre, const LitSpace& space) {
    PaletteEntry entry = PaletteEntry::nearest_to(space.point(centre));
    const auto miss = [&] {
        return squared_distance(feature_of(entry, space).data(), centre.data(), LitSpace::dimensions);
    };
    float least = miss();
    auto& [x, y, z] = entry.normal;
    for (std::uint8_t* byte : {&entry.albedo.r, &entry.albedo.g, &entry.albedo.b, &x, &y, &z}) {
        std::uint8_t best = *byte;
        for (const int step : {std::max(best - 1, 0), std::min(best + 1, 255)}) {
            *byte = static_cast<std::uint8_t>(step);
            if (const float stepped = miss(); stepped < least) least = stepped, best = *byte;
        }
        *byte = best;
    }
    return entry;
}

// Makes entries of the centres, and moves the centres to them.
std::vector<PaletteEntry> round_to_entries(std::span<float> centres, const LitSpace& space) {
    std::vector<PaletteEntry> entries;
    for (std::size_t at = 0; at < centres.size(); at += LitSpace::dimensions) {
        const auto centre = centres.subspan(at, LitSpace::dimensions);
        entries.push_back(entry_for(centre, space));
        std::ranges::copy(feature_of(entries.back(), space), centre.begin());
    }
    return entries;
}

// Gives each texel its nearest entry, and keeps the entries that are used, in order of first use.
LitPalette index_texels(Points texels, std::span<const float> weights, std::span<const PaletteEntry> entries,
                        Points entry_features) {
    const Matches nearest = nearest_centres(texels, entry_features);
    LitPalette palette{.indices = std::vector<std::uint8_t>(texels.size())};
    std::vector<int> index_of(entries.size(), -1);
    double error = 0;
    for (std::size_t texel = 0; texel < palette.indices.size(); ++texel) {
        int& index = index_of[nearest.labels[texel]];
        if (index < 0) {
            index = static_cast<int>(palette.entries.size());
            palette.entries.push_back(entries[nearest.labels[texel]]);
        }
        palette.indices[texel] = static_cast<std::uint8_t>(index);
        error += (weights.empty() ? 1 : weights[texel]) * nearest.squared_distances[texel];
    }
    palette.error = error;
    return palette;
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
    const std::vector<float> features = space.features(texels);
    const Points points{features, LitSpace::dimensions};
    Clusters clusters = kmeans(points, colors, {.weights = options.weights, .relocations = options.relocations});

    LitPalette best;
    for (int round = 0;; ++round) {
        const auto entries = round_to_entries(clusters.centres, space);
        LitPalette palette = index_texels(points, options.weights, entries, {clusters.centres, LitSpace::dimensions});
        if (round > 0 && palette.error >= best.error) return best;
        best = std::move(palette);
        // Where 8 bits are a real part of the error, as on smooth materials, let the clusters adapt to the rounding.
        if (round == 3 || options.relocations == 0 || best.error <= 1.02 * clusters.error) return best;
        clusters = kmeans(points, colors, {.weights = options.weights, .start = clusters.centres, .iterations = 1});
    }
}

}  // namespace lambent
