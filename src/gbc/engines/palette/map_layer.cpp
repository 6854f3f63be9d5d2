#include <fmt/format.h>

#include "base/error.h"
#include "gbc/engines/palette/layer.h"
#include "gbc/engines/palette/map_tiles.h"
#include "gbc/engines/shared/color/tiled_views.h"

namespace lambent::gbc {
namespace {

class MapLayer : public PaletteLayer {
public:
    MapLayer(const Host& host, const ColorScene& scene)
        : host_(host),
          map_(fit_map(scene, host.allowed.map_tiles)),
          runs_(host.assign_map_tiles(static_cast<int>(map_.tiles.size()))) {
        Grid<TileReference> references(map_.cells.width, map_.cells.height);
        std::ranges::transform(map_.cells.cells, references.cells.begin(), [&](MapTiles::Use use) {
            TileReference reference = refer_to(runs_, use.tile, host.palettes().first + use.palette);
            reference.attributes |= use.flips;
            return reference;
        });
        display_ = host.make_map_display(std::move(references));
    }

    std::span<const PaletteFit> fits() const override { return {&map_.fit, 1}; }
    void describe(EngineCode& engine) const override {
        engine.most_tiles = static_cast<int>(map_.tiles.size());
        engine.scroll_range = host_.placement->scroll_range();
    }
    void report(Report& report) const override {
        if (map_.shares_relief) report.say("relief", "shared by tiles with one drawing, since VRAM is full");
    }
    void write_start(Code& code) const override {
        write_load_tiles(code, host_.banks(), runs_, tile_bytes(map_.tiles));
        display_->write_start(code);
    }
    void write_present(Code& code) const override { display_->write_present(code); }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        Grid<Color15> screen(screen_width, screen_height);
        for (int i = 0; i < screen_width * screen_height; ++i)
            screen.cells[i] =
                colors[map_.color_number(i % screen_width + pose.scroll.x, i / screen_width + pose.scroll.y)];
        return screen;
    }

private:
    const Host& host_;
    MapTiles map_;
    std::vector<TileRun> runs_;
    std::unique_ptr<MapDisplay> display_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_map_layer(const Host& host, const ColorScene& scene) {
    if (scene.placement->views() > 1) {
        throw Error(fmt::format("a map is one picture, and this input has {}", scene.placement->views()),
                    "give one image or --views 1, or leave out --layer map");
    }
    return std::make_unique<MapLayer>(host, scene);
}

}  // namespace lambent::gbc
