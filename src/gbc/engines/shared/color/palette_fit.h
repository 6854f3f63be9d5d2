#pragma once

#include "gbc/engines/shared/color/subpalette.h"

namespace lambent::gbc {

// Each pixel's colour number.
using TilePixels = std::array<std::uint8_t, 64>;

// Chooses a view's strips, each tile's palette and each pixel's colour together, for least error under all lights.
class PaletteFit {
public:
    // The strips must outlive this. Sprites have `always_background`, since their colour 0 is transparent.
    PaletteFit(std::vector<ColorTile> tiles, const Strips& strips, bool has_empty_cells,
               bool always_background = false);

    // Moves tiles to the palettes that suit them, and the colours to their pixels, a few times over.
    // Palettes that do not change are searched for from those of a `similar` picture, if there is one.
    void improve(const PaletteFit* similar = nullptr);
    // Last of all, for palettes that do not change: trades some error for smaller steps in it between tiles.
    void hide_seams();
    // In place of those two: takes the palettes and colour numbers of the view of which this is a mirror image.
    void mirror(const PaletteFit& original);
    // Only to the nearest minimum. Returns the error.
    float settle(int rounds);
    // One such step for the tiles alone, after the colours have been moved from outside.
    void choose_palettes();
    // Gives each tile its palette, and fits the colours afresh.
    void pin_palettes(std::vector<int> palettes);

    // The sum of squared distances from pixels to their colours.
    float error() const;
    const std::vector<ColorTile>& tiles() const { return tiles_; }
    int palette_of(std::size_t tile) const { return palettes_[tile]; }
    // By strip. Where there is background, it is colour 0 and the centres follow.
    std::vector<Subpalette>& subpalettes() { return subpalettes_; }
    const std::vector<Subpalette>& subpalettes() const { return subpalettes_; }
    std::vector<const Feature*> pixels_of(int strip) const;
    TilePixels pixels(std::size_t tile, Dither dither) const;
    // Calls visit(the place of its colour among all the strips', its feature, its texel) for each pixel with a texel.
    void for_each_texel(auto visit) const {
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const TilePixels numbers = pixels(t, Dither::none);
            for (int i = 0; i < 64; ++i) {
                const int strip = strips_->at(8 * tiles_[t].cell.row + i / 8, palettes_[t]);
                if (tiles_[t].texels[i])
                    visit(strip * palette_colors + numbers[i], tiles_[t].features[i], tiles_[t].texels[i]);
            }
        }
    }

private:
    float error_in(const ColorTile& tile, int palette, float give_up_at) const;
    void gather(int strip, std::vector<const Feature*>& pixels, Subpalette& subpalette) const;
    float refit(int strip, Subpalette& subpalette, int rounds) const;
    void move_with_refitting(std::size_t tile);

    std::vector<ColorTile> tiles_;
    const Strips* strips_;
    bool always_background_;
    std::vector<int> palettes_;
    std::vector<Subpalette> subpalettes_;
    std::vector<float> errors_;
    std::vector<TilePixels> numbers_;  // once seams are hidden
    // For each strip: its lines, the tiles that lie on them, and whether an empty cell does.
    struct Reach {
        int first_line = -1, end_line = 0;
        std::size_t first_tile = 0, end_tile = 0;
        bool empty_cells = false;
    };
    std::vector<Reach> reaches_;
};

}  // namespace lambent::gbc
