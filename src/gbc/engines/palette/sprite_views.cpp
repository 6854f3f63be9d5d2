#include "gbc/engines/palette/sprite_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"

namespace lambent::gbc {

void SpriteViews::check_limits(std::span<const Cell> cells, const std::string& what) {
    constexpr int most_on_a_line = 10;
    std::ptrdiff_t widest = 0;
    for (const Cell cell : cells) widest = std::max(widest, std::ranges::count(cells, cell.row, &Cell::row));
    if (std::ssize(cells) <= most_sprites && widest <= most_on_a_line) return;
    throw Error(fmt::format("{} needs {} sprites, {} side by side, and the console has {} and {}", what, cells.size(),
                            widest, most_sprites, most_on_a_line),
                "make it smaller, as with --size 48x48, or leave out --layer sprites");
}

SpriteViews::SpriteViews(const ColorScene& scene) : scene_(scene) {
    for (int view = 0; view < scene.placement->views(); ++view)
        check_limits(scene.placement->cells(view), fmt::format("view {}", view + 1));
    for (int view = 0; view < scene.placement->views(); ++view)
        fits_.emplace_back(scene.features.tiles(view), scene.fixed_strips, false, true);
    for_each_index(fits_.size(), [&](std::size_t view) { fits_[view].improve(); });
}

void SpriteViews::describe(EngineCode& engine) const {
    for (const PaletteFit& fit : fits_)
        engine.most_tiles = std::max(engine.most_tiles, static_cast<int>(fit.tiles().size()));
    engine.uses_sprites = true;
}

std::vector<TilePixels> SpriteViews::tiles_of(std::size_t view) const {
    std::vector<TilePixels> tiles(fits_[view].tiles().size());
    for (std::size_t t = 0; t < tiles.size(); ++t) tiles[t] = fits_[view].pixels(t, scene_.dither);
    return tiles;
}

Grid<Color15> SpriteViews::picture(const Pose& pose, std::span<const Color15> colors) const {
    Grid<Color15> screen(screen_width, screen_height, *scene_.tables.background().fixed);
    const PaletteFit& fit = fits_[pose.view];
    const std::vector<TilePixels> tiles = tiles_of(pose.view);
    for (std::size_t t = 0; t < tiles.size(); ++t) {
        const Cell cell = fit.tiles()[t].cell;
        for (int i = 0; i < 64; ++i) {
            if (tiles[t][i] == 0) continue;
            screen(8 * cell.column + i % 8, 8 * cell.row + i / 8) =
                colors[fit.palette_of(t) * palette_colors + tiles[t][i]];
        }
    }
    return screen;
}

}  // namespace lambent::gbc
