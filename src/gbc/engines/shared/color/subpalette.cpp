#include "gbc/engines/shared/color/subpalette.h"

#include <algorithm>
#include <limits>

namespace lambent::gbc {

float Subpalette::fit(std::span<const Feature* const> pixels, int rounds, std::span<const float> pixel_weights) {
    const auto drop = [&](int index) {
        centres[index] = centres[--count];
        weights[index] = weights[count];
    };
    if (count > room()) drop(static_cast<int>(std::ranges::min_element(weights) - weights.begin()));
    if (pixels.empty()) {
        count = 0;
        return 0;
    }
    // Seeds that are furthest apart find every colour that stands alone, however few its pixels.
    if (count == 0) {
        centres[count++] = *pixels[0];
        while (count < room()) {
            const CentreFinder finder(*this);
            const Feature* furthest = *std::ranges::max_element(
                pixels, {}, [&](const Feature* pixel) { return finder.least_distance(*pixel); });
            if (finder.least_distance(*furthest) == 0) break;
            centres[count++] = *furthest;
        }
    }
    float error = 0;
    for (int round = 0; round < rounds;) {
        std::array<FeatureMean, palette_colors> means{};
        const Feature* worst_served = pixels[0];
        float worst = 0;
        error = 0;
        const CentreFinder finder(*this);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const auto match = finder.nearest(*pixels[i]);
            const float weight = pixel_weights.empty() ? 1 : pixel_weights[i], own = weight * match.distance;
            means[match.index].add(*pixels[i], weight);
            error += own;
            if (own > worst) std::tie(worst, worst_served) = std::pair(own, pixels[i]);
        }
        const int before = count;
        count = 0;
        for (const FeatureMean& mean : means) {
            if (mean.weight() == 0) continue;
            centres[count] = mean.mean();
            weights[count++] = mean.weight();
        }
        // A free place goes to the pixel that is served worst. Rounds count once the places have filled.
        const bool grows = count < room() && worst > 1e-6F;
        if (grows) {
            centres[count] = *worst_served;
            weights[count++] = 0;
        }
        if (count <= before) ++round;
    }
    return error;
}

// Ward's rule: joins the two nearest colours, by weight, until the rest fit.
Subpalette join(const Subpalette& a, const Subpalette& b, float& loss) {
    std::array<Feature, 2 * palette_colors> centres;
    std::array<float, 2 * palette_colors> weights{};
    int count = 0;
    for (const Subpalette* side : {&a, &b}) {
        for (int i = 0; i < side->count; ++i) {
            if (side->weights[i] == 0) continue;
            centres[count] = side->centres[i];
            weights[count++] = side->weights[i];
        }
    }
    Subpalette joined{.background = a.background || b.background};
    std::array<std::array<float, 2 * palette_colors>, 2 * palette_colors> costs;
    const auto measure = [&](int i, int j) {
        costs[i][j] = costs[j][i] =
            weights[i] * weights[j] / (weights[i] + weights[j]) * distance_squared(centres[i], centres[j]);
    };
    for (int i = 0; i < count && count > joined.room(); ++i) {
        for (int j = i + 1; j < count; ++j) measure(i, j);
    }
    while (count > joined.room()) {
        float least = std::numeric_limits<float>::infinity();
        int pair = 1;
        for (int i = 0; i < count; ++i) {
            for (int j = i + 1; j < count; ++j) {
                pair = costs[i][j] < least ? 8 * i + j : pair;
                least = std::min(least, costs[i][j]);
            }
        }
        const int first = pair / 8, second = pair % 8;
        FeatureMean both;
        both.add(centres[first], weights[first]);
        both.add(centres[second], weights[second]);
        centres[first] = both.mean();
        weights[first] = both.weight();
        centres[second] = centres[--count];
        weights[second] = weights[count];
        loss += least;
        for (int i = 0; i < count && count > joined.room(); ++i) {
            if (i != second && second < count) costs[i][second] = costs[second][i] = costs[i][count];
        }
        for (int i = 0; i < count && count > joined.room(); ++i) {
            if (i != first) measure(i, first);
        }
    }
    joined.count = count;
    std::copy_n(centres.begin(), count, joined.centres.begin());
    std::copy_n(weights.begin(), count, joined.weights.begin());
    return joined;
}

}  // namespace lambent::gbc
