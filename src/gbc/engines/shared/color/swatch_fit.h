#pragma once

#include "gbc/engines/shared/color/responses.h"

namespace lambent::gbc {

// The lit pixels that show one entry.
struct Members {
    std::vector<const Texel*> texels;
    Feature shift{};  // from the mean of their features to where the entry should be
};

struct FittedSwatch {
    Swatch matte, best;
    // The squared error that the best one's highlight saves, summed over the pixels. It is 0 if there is none.
    float highlight_worth = 0;
};

// Fits the console's model of an entry to its pixels' mean response, by least squares. Pixels with many normals get a
// wider, fainter highlight, and those in a hollow a normal that leans towards its mouth. `start` is roughly right
// already. A highlight takes one of the `tightnesses`.
FittedSwatch fit_swatch(const Responses& responses, const Members& members, const Swatch& start,
                        std::span<const float> tightnesses);

}  // namespace lambent::gbc
