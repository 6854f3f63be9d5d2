#include "gbc/engines/shared/color/palette_fit.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "gbc/engines/shared/color/grouping.h"
#include "gbc/engines/shared/dither.h"

namespace lambent::gbc {
namespace {

constexpr float impossible = std::numeric_limits<float>::infinity();

// Mixing colours that are far apart looks like dirt, not like a shade between them. So a mix pays this share of its
// own variance, and none is made across more than this squared distance. Looser limits give less banding and more
// noise.
constexpr float noise_weight = 0.05F;
constexpr float furthest_mix = 0.12F;

// The pixel lies between its nearest colour and the one that makes up best for what that lacks.
int dithered(const Subpalette& subpalette, const Feature& feature, float threshold) {
    const auto [nearest, distance] = CentreFinder(subpalette).nearest(feature);
    int other = nearest;
    float other_share = 0;
    float best_gain = 0;
    for (int i = 0; i < subpalette.count; ++i) {
        const float length = distance_squared(subpalette.centres[nearest], subpalette.centres[i]);
        if (length == 0) continue;
        const float share = (distance + length - distance_squared(subpalette.centres[i], feature)) / (2 * length);
        const float gain = share * share * length - noise_weight * share * (1 - share) * length;
        if (share > 0 && length < furthest_mix && gain > best_gain)
            std::tie(best_gain, other, other_share) = std::tuple(gain, i, share);
    }
    // Both colours' pixels must read the pattern the same way round.
    return other_share > (other > nearest ? threshold : 1 - threshold) ? other : nearest;
}

}  // namespace

PaletteFit::PaletteFit(std::vector<ColorTile> tiles, const Strips& strips, bool has_empty_cells, bool always_background)
    : tiles_(std::move(tiles)),
      strips_(&strips),
      always_background_(always_background),
      palettes_(group_tiles(tiles_, strips, has_empty_cells, always_background)),
      subpalettes_(strips.size()),
      errors_(strips.size()),
      reaches_(strips.size()) {
    const int lines = std::max(screen_height, tiles_.empty() ? 0 : 8 * tiles_.back().cell.row + 8);
    const auto tiles_above = [&](int row) -> std::size_t {
        return std::ranges::partition_point(tiles_, [&](const ColorTile& tile) { return tile.cell.row < row; }) -
               tiles_.begin();
    };
    for (int y = 0; y < lines; ++y) {
        const std::size_t first_tile = tiles_above(y / 8), end_tile = tiles_above(y / 8 + 1);
        for (int palette = 0; palette < strips_->palettes(); ++palette) {
            Reach& reach = reaches_[strips.at(y, palette)];
            if (reach.first_line < 0) reach = {y, y, first_tile};
            reach.end_line = y + 1;
            reach.end_tile = end_tile;
            reach.empty_cells |=
                palette == 0 && (strips.change() ? end_tile - first_tile < screen_columns : has_empty_cells);
        }
    }
    for (int strip = 0; strip < strips.size(); ++strip) errors_[strip] = refit(strip, subpalettes_[strip], 4);
}

void PaletteFit::gather(int strip, std::vector<const Feature*>& pixels, Subpalette& subpalette) const {
    const Reach& reach = reaches_[strip];
    subpalette.background = always_background_ || reach.empty_cells;
    for (std::size_t t = reach.first_tile; t < reach.end_tile; ++t) {
        if (palettes_[t] != strip % strips_->palettes()) continue;
        const ColorTile& tile = tiles_[t];
        const int top = 8 * tile.cell.row;
        for (int y = std::max(reach.first_line - top, 0); y < std::min(reach.end_line - top, 8); ++y) {
            subpalette.background |= tile.shows_background(y);
            tile.for_each_in_row(y, counted_, [&](const Feature& feature) { pixels.push_back(&feature); });
        }
    }
}

std::vector<const Feature*> PaletteFit::pixels_of(int strip) const {
    std::vector<const Feature*> pixels;
    Subpalette unused;
    gather(strip, pixels, unused);
    return pixels;
}

float PaletteFit::refit(int strip, Subpalette& subpalette, int rounds) const {
    std::vector<const Feature*> pixels;
    pixels.reserve(256);
    gather(strip, pixels, subpalette);
    return subpalette.fit(pixels, rounds);
}

// With the colours as they are.
float PaletteFit::error_in(const ColorTile& tile, int palette, float give_up_at) const {
    float error = 0;
    const auto strip_at = [&](int y) { return strips_->at(8 * tile.cell.row + y, palette); };
    for (int y = 0; y < 8 && error < give_up_at;) {
        const int strip = strip_at(y);
        const CentreFinder finder(subpalettes_[strip]);
        for (; y < 8 && strip_at(y) == strip && error < give_up_at; ++y) {
            if (tile.shows_background(y) && !subpalettes_[strip].background) return impossible;
            tile.for_each_in_row(y, counted_, [&](const Feature& feature) { error += finder.least_distance(feature); });
        }
    }
    return error;
}

void PaletteFit::choose_palettes() {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
        const int before = palettes_[t];
        float least = error_in(tiles_[t], before, impossible);
        for (int palette = 0; palette < strips_->palettes(); ++palette) {
            const float error = palette == before ? least : error_in(tiles_[t], palette, least);
            if (error < least) std::tie(least, palettes_[t]) = std::pair(error, palette);
        }
    }
}

void PaletteFit::try_move(std::size_t tile, int palette) {
    struct Change {
        int strip;
        Subpalette subpalette;
        float error;
    };
    const int before = std::exchange(palettes_[tile], palette);
    const int top = 8 * tiles_[tile].cell.row;
    std::vector<Change> changes;
    float gain = 0;
    for (const int side : {before, palette}) {
        for (int strip = strips_->at(top, side); strip <= strips_->at(top + 7, side); strip += strips_->palettes()) {
            Change& change = changes.emplace_back(Change{strip, subpalettes_[strip]});
            change.error = refit(strip, change.subpalette, 3);
            gain += errors_[strip] - change.error;
        }
    }
    if (gain <= 0) {
        palettes_[tile] = before;
        return;
    }
    for (const Change& change : changes)
        std::tie(subpalettes_[change.strip], errors_[change.strip]) = std::pair(change.subpalette, change.error);
}

// A short strip has so few pixels that its colours cling to the tiles that it has. Only a trial shows a move's worth.
void PaletteFit::move_tiles_with_refitting() {
    for (std::size_t t = 0; t < tiles_.size(); ++t) {
        for (int palette = 0; palette < strips_->palettes(); ++palette) {
            if (palette != palettes_[t]) try_move(t, palette);
        }
    }
}

float PaletteFit::settle(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        choose_palettes();
        for (int strip = 0; strip < strips_->size(); ++strip) errors_[strip] = refit(strip, subpalettes_[strip], 1);
    }
    return error();
}

float PaletteFit::error() const { return std::accumulate(errors_.begin(), errors_.end(), 0.F); }

// A few palettes for a whole picture have many local minima. Each trial gives one palette to a badly served tile.
void PaletteFit::relocate_palettes() {
    constexpr int trials = 40;
    counted_ = sparse_pixels;
    float least = settle(2);
    for (int trial = 0; trial < trials; ++trial) {
        const auto before = std::tuple(palettes_, subpalettes_, errors_);
        std::vector<std::pair<float, std::size_t>> ranking;
        for (std::size_t t = 0; t < tiles_.size(); ++t)
            ranking.emplace_back(error_in(tiles_[t], palettes_[t], impossible), t);
        std::ranges::sort(ranking, std::greater{});
        const std::size_t tile = ranking[trial * 7 % std::min<std::size_t>(ranking.size(), 37)].second;

        // Palette 0 may hold the background of the empty cells, so it stays.
        const int palette = 1 + trial % (strips_->palettes() - 1);
        std::ranges::replace(palettes_, palette, 0);
        palettes_[tile] = palette;
        refit(palette, subpalettes_[palette] = {}, 2);
        const float error = settle(4);
        if (error < least) {
            least = error;
        } else {
            std::tie(palettes_, subpalettes_, errors_) = before;
        }
    }
    counted_ = all_pixels;
}

void PaletteFit::improve() {
    if (strips_->change()) {
        move_tiles_with_refitting();
    } else if (strips_->palettes() > 1 && std::ssize(tiles_) > strips_->palettes()) {
        relocate_palettes();
    }
    settle(4);
}

void PaletteFit::pin_palettes(std::vector<int> palettes) {
    palettes_ = std::move(palettes);
    for (int strip = 0; strip < strips_->size(); ++strip) errors_[strip] = refit(strip, subpalettes_[strip] = {}, 6);
}

TilePixels PaletteFit::pixels(std::size_t tile, Dither dither) const {
    const ColorTile& source = tiles_[tile];
    const DitherPattern pattern(dither);
    TilePixels numbers{};
    for (int pixel = 0; pixel < 64; ++pixel) {
        if (!source.covers(pixel)) continue;
        const int x = 8 * source.cell.column + pixel % 8, y = 8 * source.cell.row + pixel / 8;
        const Subpalette& subpalette = subpalettes_[strips_->at(y, palettes_[tile])];
        const Feature& feature = source.features[pixel];
        const int index = dither == Dither::none
                              ? CentreFinder(subpalette).nearest(feature).index
                              : dithered(subpalette, feature, pattern.threshold(pattern.phase(x / 8, y), x));
        numbers[pixel] = index + subpalette.background;
    }
    return numbers;
}

}  // namespace lambent::gbc
