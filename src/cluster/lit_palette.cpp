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

// Tries the bytes around a centre, since one's rounding can make up for another's.
PaletteEntry entry_for(std::span<const float> centre, const LitSpace& space) {
    const LitPoint ideal = space.point(centre);
    const auto miss = [&](const PaletteEntry& entry) {
        return squared_distance(feature_of(entry, space).data(), centre.data(), LitSpace::dimensions);
    };
    PaletteEntry best = PaletteEntry::nearest_to(ideal);
    float least = miss(best);
    const auto consider = [&](const PaletteEntry& entry) {
        if (const float its_miss = miss(entry); its_miss < least) least = its_miss, best = entry;
    };
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };

    const glm::ivec3 below(127.5F * (ideal.normal + 1.F));
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 normal = below + glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2);
        consider({best.albedo, {byte(normal.x), byte(normal.y), byte(normal.z)}});
    }
    for (const auto channel : {&Rgb8::r, &Rgb8::g, &Rgb8::b}) {
        for (const int step : {-1, 1}) {
            PaletteEntry stepped = best;
            stepped.albedo.*channel = byte(best.albedo.*channel + step);
            consider(stepped);
        }
    }
    return best;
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
