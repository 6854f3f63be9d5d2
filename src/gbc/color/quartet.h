#pragma once

#include <span>

#include "gbc/color/features.h"
#include "gbc/color/strips.h"

namespace lambent::gbc {

// The colours of one palette, each with the number of pixels that it stands for. The background takes one place.
struct Quartet {
    std::array<Feature, palette_colors> centres{};
    std::array<float, palette_colors> weights{};
    int count = 0;
    bool background = false;

    int room() const { return background ? palette_colors - 1 : palette_colors; }

    struct Match {
        int index;
        float distance;  // squared
    };
    Match nearest(const Feature& feature) const {
        Match match{0, 1e3F};
        for (int i = 0; i < count; ++i) {
            const float distance = distance_squared(centres[i], feature);
            match = distance < match.distance ? Match{i, distance} : match;
        }
        return match;
    }

    // K-means for these few pixels, from the centres that it has. Returns their squared error.
    float fit(std::span<const Feature* const> pixels, int rounds);
};

// One palette for the pixels of two. Adds what that costs to `loss`.
Quartet join(const Quartet& a, const Quartet& b, float& loss);

}  // namespace lambent::gbc
