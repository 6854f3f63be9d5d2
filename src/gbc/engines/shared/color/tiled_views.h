#pragma once

#include <optional>

#include "gbc/engines/shared/color/mirrors.h"
#include "gbc/engines/shared/color/palette_fit.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Sixteen bytes for each tile.
Bytes tile_bytes(std::span<const TilePixels> tiles);

// The tiles of fitted views, with equal ones shared, and their places in VRAM.
class TiledViews {
public:
    TiledViews(std::span<const PaletteFit> fits, Dither dither, Video video, Mirrors mirrors = {});

    const Layout& layout() const { return *layout_; }
    const Mirrors& mirrors() const { return mirrors_; }
    TileSource source() const;
    // Everything that a view needs in the hidden picture's VRAM.
    std::vector<Transfer> transfers(int view, const Screen& screen) const;
    // The screen, given four colours for each strip.
    Grid<Color15> picture(int view, const Strips& strips, std::span<const Color15> colors) const;

private:
    Mirrors mirrors_;
    std::optional<Layout> layout_;
    std::vector<std::vector<TilePixels>> tiles_;  // by view, then through the slots of all bands
};

}  // namespace lambent::gbc
