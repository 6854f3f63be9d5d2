#pragma once

#include <span>

#include "gbc/engines/shared/color/features.h"
#include "gbc/engines/shared/color/strips.h"

namespace lambent::gbc {

// The colours of one palette, each with the number of pixels that it stands for. The background takes one place.
struct Subpalette {
    std::array<Feature, palette_colors> centres{};
    std::array<float, palette_colors> weights{};
    int count = 0;
    bool background = false;

    int room() const { return background ? palette_colors - 1 : palette_colors; }

    // K-means for these few pixels, from the centres that it has. Returns their squared error. No weights
    // means equal weights.
    float fit(std::span<const Feature* const> pixels, int rounds, std::span<const float> pixel_weights = {});
};

// A subpalette's centres, side by side, so that the compiler measures all four at once.
class CentreFinder {
public:
    explicit CentreFinder(const Subpalette& subpalette) {
        // Unused places repeat the first, which wins the tie.
        const Feature first = subpalette.count > 0 ? subpalette.centres[0] : Feature{1e3F};
        for (int i = 0; i < palette_colors; ++i) {
            for (int axis = 0; axis < feature_size; ++axis)
                axes_[axis][i] = i < subpalette.count ? subpalette.centres[i][axis] : first[axis];
        }
    }

    struct Match {
        int index;
        float distance;  // squared
    };
    Match nearest(const Feature& feature) const {
        const auto all = distances(feature);
        const float least = least_of(all);
        const unsigned ties = (all[0] == least) | (all[1] == least) << 1 | (all[2] == least) << 2 | 8;
        return {std::countr_zero(ties), std::min(least, furthest)};
    }
    float least_distance(const Feature& feature) const { return std::min(least_of(distances(feature)), furthest); }

private:
    static constexpr float furthest = 1e3F;
    using Lanes = std::array<float, palette_colors>;

    static float least_of(const Lanes& all) { return std::min(std::min(all[0], all[2]), std::min(all[1], all[3])); }

    Lanes distances(const Feature& feature) const {
        Lanes sums;
        for (int i = 0; i < palette_colors; ++i) {
            const auto square = [&](int axis) {
                return (axes_[axis][i] - feature[axis]) * (axes_[axis][i] - feature[axis]);
            };
            sums[i] = ((square(0) + square(4)) + (square(1) + square(5))) +
                      ((square(2) + square(6)) + (square(3) + square(7)));
        }
        return sums;
    }

    std::array<Lanes, feature_size> axes_;
};

// One palette for the pixels of two. Adds what that costs to `loss`.
Subpalette join(const Subpalette& a, const Subpalette& b, float& loss);

}  // namespace lambent::gbc
