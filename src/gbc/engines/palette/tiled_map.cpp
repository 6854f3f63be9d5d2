#include "gbc/engines/palette/tiled_map.h"

#include <fmt/core.h>

#include <map>

#include "base/error.h"

namespace lambent::gbc {

TiledMap::TiledMap(const ColorScene& scene, std::size_t most_tiles)
    : cells_(scene.placement->columns(), scene.placement->rows()),
      scroll_range_{scene.placement->width() - screen_width, scene.placement->height() - screen_height} {
    if (scene.placement->views() > 1) {
        throw Error(fmt::format("a map is one picture, and this input has {}", scene.placement->views()),
                    "give one image or --views 1, or leave out --layer map");
    }
    const auto too_many_tiles = [&](std::size_t count) {
        return Error(fmt::format("the map has {} different tiles, and VRAM holds {}", count, most_tiles),
                     "repeat more tiles, on a grid of 8 pixels, or scale it down with --size");
    };
    // Tiles that are equal in the input are fitted once, so they stay equal.
    std::vector<ColorTile> different;
    std::vector<std::pair<Cell, std::size_t>> uses;
    std::map<std::pair<std::uint64_t, std::array<Feature, 64>>, std::size_t> first_like;
    for (const ColorTile& tile : scene.features.tiles(0)) {
        const auto [first, added] = first_like.try_emplace({tile.covered, tile.features}, different.size());
        if (added) different.push_back(tile);
        uses.emplace_back(tile.cell, first->second);
    }
    // More than this would not come down to the limit, and take long to fit.
    if (different.size() > 4 * most_tiles) throw too_many_tiles(different.size());
    PaletteFit& fitted =
        fits_.emplace_back(std::move(different), scene.fixed_strips, uses.size() < cells_.cells.size());
    fitted.improve();

    tiles_.emplace_back();
    std::map<TilePixels, int> numbers{{tiles_[0], 0}};
    for (const auto& [cell, source] : uses) {
        const auto [number, added] = numbers.try_emplace(fitted.pixels(source, scene.dither), tiles_.size());
        if (added) tiles_.push_back(number->first);
        cells_(cell.column, cell.row) = {number->second, fitted.palette_of(source)};
    }
    if (tiles_.size() > most_tiles) throw too_many_tiles(tiles_.size());
}

void TiledMap::describe(EngineCode& engine) const {
    engine.most_tiles = static_cast<int>(tiles_.size());
    engine.scroll_range = scroll_range_;
}

Grid<Color15> TiledMap::picture(const Pose& pose, std::span<const Color15> colors) const {
    Grid<Color15> screen(screen_width, screen_height);
    for (int i = 0; i < screen_width * screen_height; ++i) {
        const int x = i % screen_width + pose.scroll.x, y = i / screen_width + pose.scroll.y;
        const MapCell cell = cells_(x / 8, y / 8);
        screen.cells[i] = colors[cell.palette * palette_colors + tiles_[cell.tile][y % 8 * 8 + x % 8]];
    }
    return screen;
}

}  // namespace lambent::gbc
