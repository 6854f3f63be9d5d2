#pragma once

#include <optional>

#include "base/progress.h"
#include "gbc/engines/shared/shades/shade_engine.h"

namespace lambent::gbc {

// How many cycles `draw` and `present` may take together.
struct CycleBudget {
    // If the user set it. The host's own cycles, which the user's figure includes, are `for_host`.
    std::optional<int> fixed;
    int for_host = 0;
    // Otherwise: what a picture may take, if it is to be ready in so many frames.
    std::function<int(int frames)> within_frames;
};

// Each tile row is compiled to code that looks its pixels up, as accurately as the budget allows.
ShadeEngine add_compiled_engine(const Host& host, const ShadedViews& shaded, const PresetPalettes& palettes,
                                const CycleBudget& budget, const Progress& progress);

}  // namespace lambent::gbc
