#include "gbc/engines/shared/color/palette_fit.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "gbc/engines/shared/color/grouping.h"
#include "gbc/engines/shared/color/palette_search.h"
#include "gbc/engines/shared/dither.h"

namespace lambent::gbc {
namespace {

constexpr float impossible = std::numeric_limits<float>::infinity();

// Mixing colours that are far apart looks like dirt, not like a shade between them. So a mix pays this share of its
// own variance, and none is made across more than this squared distance. Looser limits give less banding and more
// noise.
constexpr float noise_weight = 0.05F;
constexpr float furthest_mix = 0.12F;

// Of the search for palettes that do not change. Three times as many gain 0.05 dB.
constexpr int first_trials = 160, further_trials = 64;
// The palettes that a tile tries, if they change. All seven would gain 0.01 dB.
constexpr std::size_t moves_tried = 2;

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
      palettes_(strips.change() ? group_tiles(tiles_, strips, has_empty_cells, always_background)
                                : std::vector<int>(tiles_.size())),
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
    for (int strip = 0; strip < strips.size() && strips.change(); ++strip)
        errors_[strip] = refit(strip, subpalettes_[strip], 3);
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
            tile.for_each_in_row(y, [&](const Feature& feature) { pixels.push_back(&feature); });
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
            tile.for_each_in_row(y, [&](const Feature& feature) { error += finder.least_distance(feature); });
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

// A short strip has so few pixels that its colours cling to the tiles that it has. Only a trial shows a move's worth.
void PaletteFit::move_with_refitting(std::size_t tile) {
    struct Change {
        int strip;
        Subpalette subpalette;
        float error;
    };
    const int before = palettes_[tile], top = 8 * tiles_[tile].cell.row;
    const auto gain_of_refitting = [&](int palette, std::vector<Change>& changes) {
        float gain = 0;
        for (int strip = strips_->at(top, palette); strip <= strips_->at(top + 7, palette);
             strip += strips_->palettes()) {
            Change& change = changes.emplace_back(Change{strip, subpalettes_[strip]});
            change.error = refit(strip, change.subpalette, 2);
            gain += errors_[strip] - change.error;
        }
        return gain;
    };
    std::vector<std::pair<float, int>> others;
    for (int palette = 0; palette < strips_->palettes(); ++palette) {
        if (palette == before) continue;
        // A palette with no colours for some lines, or without the background, may still be the best once refitted.
        float error = 0;
        for (int y = 0; y < 8; ++y) {
            const Subpalette& subpalette = subpalettes_[strips_->at(top + y, palette)];
            if (subpalette.count < subpalette.room() || y % 2) continue;
            const CentreFinder finder(subpalette);
            tiles_[tile].for_each_in_row(y, [&](const Feature& feature) { error += finder.least_distance(feature); });
        }
        others.emplace_back(error, palette);
    }
    std::ranges::sort(others);
    others.resize(std::min<std::size_t>(others.size(), moves_tried));

    std::vector<Change> left, joined;
    palettes_[tile] = -1;
    const float by_leaving = gain_of_refitting(before, left);
    float most = 0;
    int best = before;
    for (const auto& [error, palette] : others) {
        palettes_[tile] = palette;
        std::vector<Change> changes;
        const float gain = by_leaving + gain_of_refitting(palette, changes);
        if (gain > most) std::tie(most, best, joined) = std::tuple(gain, palette, std::move(changes));
    }
    palettes_[tile] = best;
    if (best == before) return;
    joined.insert(joined.end(), left.begin(), left.end());
    for (const Change& change : joined)
        std::tie(subpalettes_[change.strip], errors_[change.strip]) = std::pair(change.subpalette, change.error);
}

float PaletteFit::settle(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        choose_palettes();
        for (int strip = 0; strip < strips_->size(); ++strip) errors_[strip] = refit(strip, subpalettes_[strip], 1);
    }
    return error();
}

float PaletteFit::error() const { return std::accumulate(errors_.begin(), errors_.end(), 0.F); }

void PaletteFit::improve(const PaletteFit* similar) {
    if (strips_->change()) {
        for (std::size_t t = 0; t < tiles_.size(); ++t) move_with_refitting(t);
    } else {
        std::vector<Subpalette> own;
        for (const ColorTile& tile : tiles_) own.push_back(own_palette(tile, 0, 8, always_background_));
        if (similar) subpalettes_ = similar->subpalettes_;
        palettes_ =
            search_palettes(own, subpalettes_, reaches_[0].empty_cells, similar ? further_trials : first_trials);
        for (int strip = 0; strip < strips_->size(); ++strip) refit(strip, subpalettes_[strip], 1);
    }
    settle(2);
}

void PaletteFit::mirror(const PaletteFit& original) {
    subpalettes_ = original.subpalettes_;
    errors_ = original.errors_;
    for (Subpalette& subpalette : subpalettes_) {
        for (Feature& centre : subpalette.centres) centre[0] = -centre[0];
    }
    // Each row of tiles is the original's, backwards.
    for (std::size_t first = 0, end = 0; first < tiles_.size(); first = end) {
        while (end < tiles_.size() && tiles_[end].cell.row == tiles_[first].cell.row) ++end;
        for (std::size_t t = first; t < end; ++t) {
            const std::size_t other = first + end - 1 - t;
            palettes_[t] = original.palettes_[other];
            const TilePixels pixels = original.pixels(other, Dither::none);
            TilePixels& flipped = numbers_.emplace_back();
            for (int pixel = 0; pixel < 64; ++pixel) flipped[pixel] = pixels[pixel ^ 7];
        }
    }
}

void PaletteFit::pin_palettes(std::vector<int> palettes) {
    palettes_ = std::move(palettes);
    for (int strip = 0; strip < strips_->size(); ++strip) errors_[strip] = refit(strip, subpalettes_[strip] = {}, 6);
}

TilePixels PaletteFit::pixels(std::size_t tile, Dither dither) const {
    if (!numbers_.empty() && dither == Dither::none) return numbers_[tile];
    const ColorTile& source = tiles_[tile];
    const DitherPattern pattern(dither);
    TilePixels numbers{};
    for (int row = 0; row < 8; ++row) {
        const int y = 8 * source.cell.row + row;
        const Subpalette& subpalette = subpalettes_[strips_->at(y, palettes_[tile])];
        const CentreFinder finder(subpalette);
        for (int pixel = 8 * row; pixel < 8 * row + 8; ++pixel) {
            if (!source.covers(pixel)) continue;
            const Feature& feature = source.features[pixel];
            const int index =
                dither == Dither::none
                    ? finder.nearest(feature).index
                    : dithered(subpalette, feature, pattern.threshold(pattern.phase(source.cell.column, y), pixel));
            numbers[pixel] = index + subpalette.background;
        }
    }
    return numbers;
}

}  // namespace lambent::gbc
