#include "gbc/engines/hicolor/entry_choice.h"

#include <algorithm>

#include "cluster/point_tiles.h"

namespace lambent::gbc {
namespace {

// Fills the subpalette from the candidates greedily, then chooses each place again with the others known.
void choose_among(std::span<const Feature> candidates, std::span<const Feature* const> pixels, Subpalette& subpalette) {
    const int count = static_cast<int>(candidates.size());
    // Sums over a few pixels side by side let the compiler use vector instructions. The padding adds nothing.
    constexpr int lanes = 4;
    const int pixel_count = static_cast<int>(pixels.size());
    Grid<float> distances((pixel_count + lanes - 1) / lanes * lanes, count);
    for (int c = 0; c < count; ++c) {
        for (int p = 0; p < pixel_count; ++p) distances(p, c) = distance_squared(candidates[c], *pixels[p]);
    }
    std::vector<int> chosen(std::min(count, subpalette.room()), -1);
    std::vector<float> by_others(distances.width);
    for (std::size_t turn = 0; turn < 2 * chosen.size(); ++turn) {
        int& place = chosen[turn % chosen.size()] = -1;
        std::ranges::fill(by_others, 1e3F);
        for (const int other : chosen) {
            for (int p = 0; other >= 0 && p < distances.width; ++p)
                by_others[p] = std::min(by_others[p], distances(p, other));
        }
        float least = 1e9F;
        for (int c = 0; c < count; ++c) {
            std::array<float, lanes> sums{};
            for (int p = 0; p < distances.width; p += lanes) {
                const float *own = &distances(p, c), *others = &by_others[p];
                for (int i = 0; i < lanes; ++i) sums[i] += own[i] < others[i] ? own[i] : others[i];
            }
            const float error = (sums[0] + sums[2]) + (sums[1] + sums[3]);
            if (error < least) std::tie(least, place) = std::pair(error, c);
        }
    }
    subpalette.count = 0;
    for (const int c : chosen) subpalette.centres[subpalette.count++] = candidates[c];
}

}  // namespace

void choose_entries(PaletteFit& fit, Points entries) {
    // Each strip's pixels, and then its colours so far, nominate their nearest entries.
    std::vector<std::vector<const Feature*>> pixels;
    std::vector<float> nominators;
    for (const Subpalette& subpalette : fit.subpalettes()) {
        for (const Feature* pixel : pixels.emplace_back(fit.pixels_of(static_cast<int>(pixels.size())))) {
            nominators.insert(nominators.end(), pixel->begin(), pixel->end());
        }
        for (int i = 0; i < subpalette.count; ++i)
            nominators.insert(nominators.end(), subpalette.centres[i].begin(), subpalette.centres[i].end());
    }
    if (nominators.empty()) return;
    const Matches nearest = nearest_centres({nominators, feature_size}, entries);

    auto next = nearest.labels.begin();
    for (std::size_t strip = 0; strip < pixels.size(); ++strip) {
        Subpalette& subpalette = fit.subpalettes()[strip];
        std::vector<std::uint16_t> labels(next, next + std::ssize(pixels[strip]) + subpalette.count);
        next += std::ssize(labels);
        std::ranges::sort(labels);
        labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
        std::vector<Feature> candidates(labels.size());
        for (std::size_t i = 0; i < labels.size(); ++i)
            std::copy_n(entries[labels[i]], feature_size, candidates[i].begin());
        std::copy_if(subpalette.centres.begin(), subpalette.centres.begin() + subpalette.count,
                     std::back_inserter(candidates), FeatureSpace::is_unlit);
        choose_among(candidates, pixels[strip], subpalette);
    }
}

}  // namespace lambent::gbc
