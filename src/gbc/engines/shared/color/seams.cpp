// The part of PaletteFit that hides the borders of tiles.
#include <limits>

#include "gbc/engines/shared/color/palette_fit.h"

namespace lambent::gbc {
namespace {

// A step in the error across a border costs this many times its square. More hides seams, and adds error elsewhere.
constexpr float seam_weight = 0.75F;
constexpr int seam_rounds = 3;

using TileErrors = std::array<Feature, 64>;

// A pixel and its neighbours in other tiles cost `weight` times the squared distance from `target`, and a constant.
struct Pull {
    Feature target;
    float weight;
};

std::array<Pull, 64> pulls_on(const ColorTile& tile, const Grid<int>& tile_at, std::span<const ColorTile> tiles,
                              std::span<const TileErrors> errors) {
    std::array<Pull, 64> pulls;
    for (int pixel = 0; pixel < 64; ++pixel) pulls[pixel] = {{}, tile.covers(pixel) ? 1.F : 0};
    for (const auto& [right, down] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
        const int column = tile.cell.column + right, row = tile.cell.row + down;
        const int other = tile_at.contains(column, row) ? tile_at(column, row) : -1;
        for (int along = 0; along < 8 && other >= 0; ++along) {
            const int pixel = right ? 8 * along + (right > 0 ? 7 : 0) : along + (down > 0 ? 56 : 0);
            const int across = pixel ^ (right ? 7 : 56);
            if (!tile.covers(pixel) || !tiles[other].covers(across)) continue;
            pulls[pixel].weight += seam_weight;
            for (int axis = 0; axis < LitSpace::dimensions; ++axis)
                pulls[pixel].target[axis] += seam_weight * errors[other][across][axis];
        }
    }
    for (int pixel = 0; pixel < 64; ++pixel) {
        const float share = 1 / std::max(pulls[pixel].weight, 1.F);
        for (int axis = 0; axis < feature_size; ++axis)
            pulls[pixel].target[axis] = tile.features[pixel][axis] + share * pulls[pixel].target[axis];
    }
    return pulls;
}

float cost_in(const Subpalette& subpalette, const std::array<Pull, 64>& pulls, float give_up_at) {
    const CentreFinder finder(subpalette);
    float cost = 0;
    for (int pixel = 0; pixel < 64 && cost < give_up_at; ++pixel)
        cost += pulls[pixel].weight * finder.least_distance(pulls[pixel].target);
    return cost;
}

}  // namespace

void PaletteFit::hide_seams() {
    Grid<int> tile_at(screen_columns, screen_rows, -1);
    for (std::size_t t = 0; t < tiles_.size(); ++t)
        tile_at(tiles_[t].cell.column, tiles_[t].cell.row) = static_cast<int>(t);
    std::vector<TilePixels> numbers;
    for (std::size_t t = 0; t < tiles_.size(); ++t) numbers.push_back(pixels(t, Dither::none));
    std::vector<TileErrors> errors(tiles_.size());
    const auto note_errors = [&](std::size_t t) {
        const Subpalette& subpalette = subpalettes_[palettes_[t]];
        for (int pixel = 0; pixel < 64; ++pixel) {
            if (!tiles_[t].covers(pixel)) continue;
            const Feature centre = subpalette.centres[numbers[t][pixel] - subpalette.background];
            for (int axis = 0; axis < feature_size; ++axis)
                errors[t][pixel][axis] = centre[axis] - tiles_[t].features[pixel][axis];
        }
    };
    for (int round = 0; round < seam_rounds; ++round) {
        for (std::size_t t = 0; t < tiles_.size(); ++t) note_errors(t);
        std::array<std::array<FeatureMean, palette_colors>, palette_count> means;
        for (std::size_t t = 0; t < tiles_.size(); ++t) {
            const std::array<Pull, 64> pulls = pulls_on(tiles_[t], tile_at, tiles_, errors);
            const int before = palettes_[t];
            float least = cost_in(subpalettes_[before], pulls, std::numeric_limits<float>::infinity());
            for (int palette = 0; palette < strips_->palettes(); ++palette) {
                if (palette == before || (tiles_[t].covered != all_pixels && !subpalettes_[palette].background))
                    continue;
                const float cost = cost_in(subpalettes_[palette], pulls, least);
                if (cost < least) std::tie(least, palettes_[t]) = std::pair(cost, palette);
            }
            const Subpalette& subpalette = subpalettes_[palettes_[t]];
            const CentreFinder finder(subpalette);
            for (int pixel = 0; pixel < 64; ++pixel) {
                if (!tiles_[t].covers(pixel)) continue;
                const int index = finder.nearest(pulls[pixel].target).index;
                numbers[t][pixel] = index + subpalette.background;
                means[palettes_[t]][index].add(pulls[pixel].target, pulls[pixel].weight);
            }
            note_errors(t);
        }
        for (int palette = 0; palette < strips_->palettes(); ++palette) {
            for (int i = 0; i < palette_colors; ++i) {
                if (means[palette][i].weight() > 0) subpalettes_[palette].centres[i] = means[palette][i].mean();
            }
        }
    }
    numbers_ = std::move(numbers);
}

}  // namespace lambent::gbc
