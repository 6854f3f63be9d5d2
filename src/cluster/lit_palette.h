#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/color.h"
#include "base/surface.h"
#include "cluster/lit_space.h"

namespace lambent {

// An albedo and a normal, each as an 8-bit image holds it.
struct PaletteEntry {
    Rgb8 albedo;
    std::array<std::uint8_t, 3> normal{128, 128, 255};  // 0 is -1 and 255 is 1

    static PaletteEntry nearest_to(const LitPoint& point);
    // Linear albedo and unit normal.
    LitPoint point() const;
    bool operator==(const PaletteEntry&) const = default;
};

struct LitPalette {
    std::vector<PaletteEntry> entries;  // all in use, so there may be fewer than were allowed
    std::vector<std::uint8_t> indices;  // one for each texel
    double error = 0;                   // the weighted sum of squared distances in the LitSpace
};

struct LitPaletteOptions {
    // One for each texel. A texel that weighs 0 takes its nearest entry without shaping it. Empty weighs each 1.
    std::span<const float> weights;
    // KMeansOptions::relocations. 0 is several times quicker, and enough to compare one layout with another.
    int relocations = 6;
};

// Chooses up to `colors` entries (1 to 256), and one of them for each texel, for least error after lighting.
// Only the texels' albedos and normals count. Like kmeans, it is repeatable and may run inside a parallel loop.
LitPalette lit_palette(std::span<const Texel> texels, int colors, const LitSpace& space,
                       const LitPaletteOptions& options = {});

}  // namespace lambent
