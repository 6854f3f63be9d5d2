#include "gbc/engines/palette/map_tiles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "gbc/engines/palette/drawn_art.h"

namespace lambent::gbc {
namespace {

// Fitting makes some tiles equal. More than this many times the limit would not come down to it, and take long to fit.
constexpr std::size_t most_tiles_before_fitting = 4;
constexpr std::size_t rarest_shown = 8;

int flipped_pixel(int pixel, int flips) {
    return pixel ^ (flips & attribute_flip_x ? 7 : 0) ^ (flips & attribute_flip_y ? 56 : 0);
}

template <class Value>
std::array<Value, 64> flipped(const std::array<Value, 64>& tile, int flips) {
    std::array<Value, 64> result;
    for (int pixel = 0; pixel < 64; ++pixel) result[pixel] = tile[flipped_pixel(pixel, flips)];
    return result;
}

// The one that stands for a tile and its mirror images, and the flips between the two.
template <class Value>
std::pair<std::array<Value, 64>, int> least_mirror_image(const std::array<Value, 64>& tile) {
    std::pair least(tile, 0);
    for (const int flips : {attribute_flip_x, attribute_flip_y, attribute_flip_x | attribute_flip_y})
        least = std::min(least, {flipped(tile, flips), flips});
    return least;
}

struct Placed {
    Cell cell;
    int flips = 0;
};
// A tile of the input, which is fitted once for all its places.
struct SourceTile {
    ColorTile tile;
    TileInks inks;
    std::vector<Placed> places;
};

// In an order that does not depend on their places.
std::vector<SourceTile> different_tiles(const ColorScene& scene) {
    std::map<std::pair<TileInks, std::array<Feature, 64>>, SourceTile> by_look;
    for (const ColorTile& tile : scene.features.tiles(0)) {
        const TileInks inks = inks_of(*scene.placement, 0, tile.cell);
        by_look.try_emplace({inks, tile.features}, SourceTile{tile, inks, {}})
            .first->second.places.push_back({tile.cell});
    }
    std::vector<SourceTile> sources;
    for (auto& [look, source] : by_look) sources.emplace_back(std::move(source)).tile.cell = {};
    return sources;
}

// Tiles with one drawing, mirrored or not, become one, with the relief that they have in common.
std::vector<SourceTile> different_drawings(const std::vector<SourceTile>& sources) {
    std::map<TileInks, std::pair<std::array<FeatureMean, 64>, std::vector<Placed>>> by_drawing;
    for (const SourceTile& source : sources) {
        const auto [inks, flips] = least_mirror_image(source.inks);
        auto& [means, places] = by_drawing[inks];
        for (int pixel = 0; pixel < 64; ++pixel) means[pixel].add(source.tile.features[flipped_pixel(pixel, flips)]);
        for (const Placed& placed : source.places) places.push_back({placed.cell, flips});
    }
    std::vector<SourceTile> drawings;
    for (const auto& [inks, both] : by_drawing) {
        ColorTile& tile = drawings.emplace_back(SourceTile{{}, inks, both.second}).tile;
        for (int pixel = 0; pixel < 64; ++pixel) {
            tile.features[pixel] = both.first[pixel].mean();
            tile.covered |= std::uint64_t{inks[pixel] != 0} << pixel;
        }
    }
    return drawings;
}

MapTiles fit_sources(const ColorScene& scene, const std::vector<SourceTile>& sources) {
    const Placement& placement = *scene.placement;
    std::vector<ColorTile> tiles;
    std::vector<TileInks> inks;
    for (const SourceTile& source : sources) {
        tiles.push_back(source.tile);
        inks.push_back(source.inks);
    }
    const bool has_empty_cells =
        std::ssize(placement.cells(0)) < std::ptrdiff_t{placement.columns()} * placement.rows();
    DrawnFit drawn = fit_drawing(tiles, inks, scene.fixed_strips, has_empty_cells, scene.dither);
    MapTiles map{{placement.columns(), placement.rows()}, {TilePixels{}}, std::move(drawn.fit)};
    std::map<TilePixels, int> numbers{{map.tiles[0], 0}};
    for (std::size_t s = 0; s < sources.size(); ++s) {
        const auto [pixels, flips] = least_mirror_image(drawn.pixels[s]);
        const auto [number, added] = numbers.try_emplace(pixels, map.tiles.size());
        if (added) map.tiles.push_back(pixels);
        for (const Placed& placed : sources[s].places)
            map.cells(placed.cell.column, placed.cell.row) = {number->second, map.fit.palette_of(s),
                                                              flips ^ placed.flips};
    }
    return map;
}

// `places` has the cells of each tile.
Error too_many_tiles(const Placement& placement, std::vector<std::vector<Cell>> places, std::size_t most_tiles) {
    const std::size_t count = places.size();
    std::erase_if(places, [](const auto& cells) { return cells.empty(); });
    std::ranges::sort(places, {},
                      [](const auto& cells) { return std::tuple(cells.size(), cells[0].row, cells[0].column); });
    const std::size_t uses = places[0].size();
    std::vector<std::string> corners;
    for (const auto& cells : places) {
        if (cells.size() == uses)
            corners.push_back(
                fmt::format("({}, {})", 8 * cells[0].column - placement.left(), 8 * cells[0].row - placement.top()));
    }
    const std::size_t shown = std::min(corners.size(), rarest_shown);
    return Error(
        fmt::format("the map has {} different tiles, and VRAM holds {}; the rarest, used {}, start at pixel {}{}",
                    count, most_tiles, uses == 1 ? "once" : fmt::format("{} times", uses),
                    fmt::join(std::span(corners).first(shown), ", "),
                    shown < corners.size() ? fmt::format(" and {} more places", corners.size() - shown) : ""),
        "replace rare tiles with common ones or their mirror images, on a grid of 8 pixels, or scale the map "
        "down with --size");
}

}  // namespace

int MapTiles::color_number(int x, int y) const {
    const Use& use = cells(x / 8, y / 8);
    return use.palette * palette_colors + tiles[use.tile][flipped_pixel(y % 8 * 8 + x % 8, use.flips)];
}

MapTiles fit_map(const ColorScene& scene, std::size_t most_tiles) {
    const std::size_t most_sources = most_tiles_before_fitting * most_tiles;
    std::vector<SourceTile> sources = different_tiles(scene);
    if (sources.size() <= most_sources) {
        MapTiles map = fit_sources(scene, sources);
        if (map.tiles.size() <= most_tiles) return map;
    }
    sources = different_drawings(sources);
    std::vector<std::vector<Cell>> places;
    if (sources.size() > most_sources) {
        for (const SourceTile& source : sources)
            std::ranges::transform(source.places, std::back_inserter(places.emplace_back()), &Placed::cell);
        throw too_many_tiles(*scene.placement, std::move(places), most_tiles);
    }
    MapTiles map = fit_sources(scene, sources);
    map.shares_relief = true;
    if (map.tiles.size() <= most_tiles) return map;
    places.resize(map.tiles.size());
    for (const Cell cell : scene.placement->cells(0)) places[map.cells(cell.column, cell.row).tile].push_back(cell);
    throw too_many_tiles(*scene.placement, std::move(places), most_tiles);
}

}  // namespace lambent::gbc
