// A tile's variants: how it looks in each part of a pool, from each direction.
#pragma once

#include "base/progress.h"
#include "gbc/engines/lamp/pool.h"
#include "gbc/engines/lamp/tileset.h"

namespace lambent::gbc::lamp {

// A white lamp is this much brighter than white ambient light, as a flame is.
constexpr float lamp_strength = 1.7F;

// The light that a map's colours are chosen for. Colours are linear.
struct LampLight {
    int radius = 48;
    int height = 16;
    glm::vec3 color{1.7F, 1.25F, 0.7F};
    glm::vec3 ambient{0.035F, 0.04F, 0.075F};
};

using TilePixels = std::array<std::uint8_t, tile_pixels>;

struct Variant {
    int palette = 0;
    TilePixels pixels{};

    auto operator<=>(const Variant&) const = default;
};

struct TileVariants {
    // If so, the two sides of a ring share a palette, and a mask parts them. If not, a cell shows one side whole.
    bool shows_rings = false;
    Variant unlit, by_day;
    using Sides = std::array<Variant, 2>;  // outside, and inside
    std::array<std::array<Sides, directions>, rings> lit;

    // The light's angle is as the tile sees it, before any flips.
    Variant under(CellLight light) const;
};

// What a palette's colour reflects of the ambient light, and of the lamp's.
struct Reflectance {
    glm::vec3 ambient{0}, lamp{0};
};

struct LitTileset {
    std::vector<TileVariants> tiles;
    std::vector<Reflectance> night_colors, day_colors;  // four for each palette
};

LitTileset light_tileset(const Tileset& tileset, const LampLight& light, int palettes, const Progress& progress);

}  // namespace lambent::gbc::lamp
