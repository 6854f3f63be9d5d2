#include <fmt/core.h>

#include <map>

#include "base/error.h"
#include "gbc/engines/palette/layer.h"
#include "gbc/engines/shared/color/tiled_views.h"

namespace lambent::gbc {
namespace {

// Fitting makes some tiles equal. More than this many times the limit would not come down to it, and take long to fit.
constexpr int most_tiles_before_fitting = 4;

class MapLayer : public PaletteLayer {
public:
    MapLayer(const Host& host, const ColorScene& scene)
        : host_(host), cells_(scene.placement->columns(), scene.placement->rows()) {
        fit_tiles(scene, host.allowed.map_tiles);
        runs_ = host.assign_map_tiles(static_cast<int>(tiles_.size()));
        Grid<TileReference> references(cells_.width, cells_.height);
        std::ranges::transform(cells_.cells, references.cells.begin(), [&](MapCell cell) {
            return refer_to(runs_, cell.tile, host.palettes().first + cell.palette);
        });
        display_ = host.make_map_display(std::move(references));
    }

    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override;
    void write_start(Code& code) const override {
        write_load_tiles(code, host_.banks(), runs_, tile_bytes(tiles_));
        display_->write_start(code);
    }
    void write_present(Code& code) const override { display_->write_present(code); }
    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override;

private:
    struct MapCell {
        int tile = 0;  // 0 is blank
        int palette = 0;
    };

    void fit_tiles(const ColorScene& scene, std::size_t most_tiles);

    const Host& host_;
    Grid<MapCell> cells_;
    std::vector<TilePixels> tiles_;
    std::vector<PaletteFit> fits_;
    std::vector<TileRun> runs_;
    std::unique_ptr<MapDisplay> display_;
};

void MapLayer::fit_tiles(const ColorScene& scene, std::size_t most_tiles) {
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
    if (different.size() > most_tiles_before_fitting * most_tiles) throw too_many_tiles(different.size());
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

void MapLayer::describe(EngineCode& engine) const {
    engine.most_tiles = static_cast<int>(tiles_.size());
    engine.scroll_range = host_.placement->scroll_range();
}

Grid<Color15> MapLayer::picture(const Pose& pose, std::span<const Color15> colors) const {
    Grid<Color15> screen(screen_width, screen_height);
    for (int i = 0; i < screen_width * screen_height; ++i) {
        const int x = i % screen_width + pose.scroll.x, y = i / screen_width + pose.scroll.y;
        const MapCell cell = cells_(x / 8, y / 8);
        screen.cells[i] = colors[cell.palette * palette_colors + tiles_[cell.tile][y % 8 * 8 + x % 8]];
    }
    return screen;
}

}  // namespace

std::unique_ptr<PaletteLayer> make_map_layer(const Host& host, const ColorScene& scene) {
    return std::make_unique<MapLayer>(host, scene);
}

}  // namespace lambent::gbc
