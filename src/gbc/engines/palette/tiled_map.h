#pragma once

#include "gbc/engines/palette/layer.h"

namespace lambent::gbc {

// A layer of one picture whose equal tiles are shared, without the code that shows it.
class TiledMap : public PaletteLayer {
public:
    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override;
    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override;

protected:
    struct MapCell {
        int tile = 0;  // 0 is blank
        int palette = 0;
    };

    // Throws an Error if there are several views, or more than `most_tiles` different tiles.
    TiledMap(const ColorScene& scene, std::size_t most_tiles);

    Grid<MapCell> cells_;
    std::vector<TilePixels> tiles_;
    glm::ivec2 scroll_range_;

private:
    std::vector<PaletteFit> fits_;
};

}  // namespace lambent::gbc
