#pragma once

#include <functional>

#include "gbc/engines/shared/color/color_scene.h"

namespace lambent::gbc {

// What one colour of a strip is.
struct StripColor {
    enum class Kind : std::uint8_t { unused, fixed, lit };
    Kind kind = Kind::unused;
    std::uint16_t value = 0;  // a Color15, or the number of an entry
};

// One set of lit entries for all strips of all views, so that a part keeps its colour as the object turns.
struct SharedEntries {
    std::vector<ColorEntry> entries;
    std::vector<std::vector<StripColor>> views;  // four for each strip
};

// Up to `count` lit entries that are typical of the scene, for estimating what entries cost.
std::vector<ColorEntry> sample_entries(const ColorScene& scene, int count);

// The squared error that a few views have with these strips and this many entries.
double trial_error(const ColorScene& scene, const Strips& strips, int count);

// Clusters the strips' colours into as many entries as `fit` accepts, starting from `count`. The fits' colours move to
// those entries, and their tiles follow.
SharedEntries share_entries(const ColorScene& scene, std::span<PaletteFit> fits, int count,
                            const std::function<bool(std::span<const ColorEntry>)>& fit);

}  // namespace lambent::gbc
