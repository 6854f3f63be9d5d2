#include "gbc/engines/palette/drawn_art.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "gbc/engines/shared/color/grouping.h"

namespace lambent::gbc {
namespace {

using InkSet = std::vector<Ink>;  // sorted

// Packing is NP-hard. Real tilesets take a few hundred steps; this many take about a tenth of a second.
constexpr int most_packing_steps = 200'000;
// More inks than this are a painting or a photograph, which has no outlines to keep.
constexpr std::size_t most_drawn_inks = 64;
// Where inks must share entries, a difference of colour counts so many times. More flattens the relief.
constexpr float color_weight = 3;
// Further than any two features are apart.
constexpr float ink_spacing = 16;

InkSet joined(const InkSet& a, const InkSet& b) {
    InkSet both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
}

// Depth first, always with the set that has fewest places left.
bool pack(std::vector<InkSet>& palettes, const std::set<InkSet>& sets, int& steps_left) {
    const InkSet* tightest = nullptr;
    std::vector<std::pair<std::size_t, std::size_t>> its_places;  // inks added, and palette
    for (const InkSet& set : sets) {
        if (std::ranges::any_of(palettes, [&](const InkSet& inks) { return std::ranges::includes(inks, set); }))
            continue;
        if (--steps_left < 0) return false;
        std::vector<std::pair<std::size_t, std::size_t>> places;
        for (std::size_t p = 0; p < palettes.size(); ++p) {
            const std::size_t size = joined(palettes[p], set).size();
            // An empty palette leaves most to relief, so it is tried first. They are all alike.
            if (size <= palette_colors) places.emplace_back(palettes[p].empty() ? 0 : size - palettes[p].size(), p);
            if (palettes[p].empty()) break;
        }
        if (!tightest || std::pair(places.size(), tightest->size()) < std::pair(its_places.size(), set.size()))
            std::tie(tightest, its_places) = std::pair(&set, places);
    }
    if (!tightest) return true;
    std::ranges::sort(its_places);
    for (const auto& [added, p] : its_places) {
        const InkSet before = std::exchange(palettes[p], joined(palettes[p], *tightest));
        if (pack(palettes, sets, steps_left)) return true;
        palettes[p] = before;
    }
    return false;
}

InkSet set_of(const TileInks& inks) {
    const std::set<Ink> different(inks.begin(), inks.end());
    return {different.begin(), different.end()};
}

void scale_color(Feature& feature, float scale) {
    for (int axis = first_color_axis; axis < LitSpace::dimensions; ++axis) feature[axis] *= scale;
}

// Moves each colour to its pixels' true features. If most of those are equal, as on a flat floor, it takes theirs, so
// that the floor is one colour in every palette and every room.
void settle_on_pixels(DrawnFit& drawn, const std::vector<ColorTile>& tiles) {
    std::vector<Subpalette>& subpalettes = drawn.fit.subpalettes();
    std::vector<std::array<std::map<Feature, int>, palette_colors>> counts(subpalettes.size());
    for (std::size_t t = 0; t < tiles.size(); ++t) {
        const int palette = drawn.fit.palette_of(t);
        for (int pixel = 0; pixel < 64; ++pixel) {
            if (tiles[t].covers(pixel))
                ++counts[palette][drawn.pixels[t][pixel] - subpalettes[palette].background][tiles[t].features[pixel]];
        }
    }
    for (std::size_t palette = 0; palette < subpalettes.size(); ++palette) {
        for (int i = 0; i < subpalettes[palette].count; ++i) {
            const auto& features = counts[palette][i];
            FeatureMean mean;
            for (const auto& [feature, count] : features) mean.add(feature, static_cast<float>(count));
            const auto mode = std::ranges::max_element(features, {}, [](const auto& item) { return item.second; });
            subpalettes[palette].centres[i] = features.empty()                                        ? Feature{}
                                              : 3 * static_cast<float>(mode->second) >= mean.weight() ? mode->first
                                                                                                      : mean.mean();
        }
    }
}

}  // namespace

TileInks inks_of(const Placement& placement, int view, Cell cell) {
    TileInks inks{};
    for (int i = 0; i < 64; ++i) {
        const Pixel pixel = placement.pixel(view, cell.column * 8 + i % 8, cell.row * 8 + i / 8);
        if (pixel.kind == Pixel::Kind::empty) continue;
        const auto [r, g, b] = to_rgb8(pixel.texel->albedo);
        inks[i] = pixel.kind == Pixel::Kind::outline
                      ? 1
                      : (pixel.texel->material + 1U) << 15 | r >> 3 << 10 | g >> 3 << 5 | b >> 3;
    }
    return inks;
}

std::optional<std::vector<int>> pack_inks(const std::vector<InkSet>& sets, int palettes) {
    std::vector<InkSet> packed(palettes);
    int steps_left = most_packing_steps;
    if (!pack(packed, {sets.begin(), sets.end()}, steps_left)) return std::nullopt;
    std::vector<int> places;
    for (const InkSet& set : sets) {
        const auto size_if_it_holds = [&](const InkSet& inks) {
            return std::ranges::includes(inks, set) ? inks.size() : palette_colors + 1;
        };
        places.push_back(static_cast<int>(std::ranges::min_element(packed, {}, size_if_it_holds) - packed.begin()));
    }
    return places;
}

DrawnFit fit_drawing(const std::vector<ColorTile>& tiles, std::span<const TileInks> inks, const Strips& strips,
                     bool has_empty_cells, Dither dither) {
    std::vector<InkSet> sets;
    std::ranges::transform(inks, std::back_inserter(sets), set_of);
    if (has_empty_cells) sets.push_back({0});
    InkSet all;
    for (std::size_t i = 0; i < sets.size() && all.size() <= most_drawn_inks; ++i) all = joined(all, sets[i]);
    const bool is_drawn = all.size() <= most_drawn_inks;
    const auto packing = is_drawn ? pack_inks(sets, strips.palettes()) : std::nullopt;

    std::vector<ColorTile> marked = tiles;
    for (std::size_t t = 0; t < tiles.size() && is_drawn; ++t) {
        // The empty cells are of family 0.
        if (packing) marked[t].family = (*packing)[t] ^ packing->back();
        for (int pixel = 0; pixel < 64; ++pixel) {
            Feature& feature = marked[t].features[pixel];
            const auto ink = static_cast<float>(std::ranges::lower_bound(all, inks[t][pixel]) - all.begin());
            // An ink has one material, so it can take the place of the gloss.
            packing ? void(feature[gloss_axis] = ink * ink_spacing) : scale_color(feature, color_weight);
        }
    }
    DrawnFit drawn{{std::move(marked), strips, has_empty_cells}, {}};
    // A wider search would make one material's look depend on which others are in the room.
    if (packing) {
        drawn.fit.pin_palettes(group_tiles(drawn.fit.tiles(), strips, has_empty_cells, false));
        drawn.fit.settle(4);
    } else {
        drawn.fit.improve();
    }
    for (std::size_t t = 0; t < tiles.size(); ++t) drawn.pixels.push_back(drawn.fit.pixels(t, dither));
    if (is_drawn) settle_on_pixels(drawn, tiles);
    return drawn;
}

}  // namespace lambent::gbc
