#pragma once

#include "gbc/engines/palette/layer.h"

namespace lambent::gbc {

constexpr int most_sprites = 40;

// A layer of hardware sprites, one for each tile of a view, without the code that shows them.
class SpriteViews : public PaletteLayer {
public:
    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override;
    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override;

protected:
    // Throws an Error if the console has too few sprites.
    explicit SpriteViews(const ColorScene& scene);

    // `what` is for the message.
    static void check_limits(std::span<const Cell> cells, const std::string& what);
    std::vector<TilePixels> tiles_of(std::size_t view) const;

    const ColorScene& scene_;
    std::vector<PaletteFit> fits_;
};

}  // namespace lambent::gbc
