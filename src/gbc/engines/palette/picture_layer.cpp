#include "gbc/engines/palette/layer.h"
#include "gbc/engines/shared/color/view_loader.h"

namespace lambent::gbc {
namespace {

class PictureLayer : public PaletteLayer {
public:
    PictureLayer(const Host& host, const ColorScene& scene, const Progress& progress)
        : strips_(scene.fixed_strips),
          mirrors_(*scene.placement),
          fits_(scene.fit_views(strips_, progress, mirrors_)),
          tiles_(fits_, scene.dither, host.allowed.video, mirrors_),
          loader_(host, tiles_, strips_.palettes()) {}

    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override {
        engine.most_tiles = tiles_.layout().most_tiles();
        engine.flips = tiles_.layout().swap() == Swap::flip;
    }
    int mean_below_worst() const override { return loader_.mean_below_worst(); }

    void write_start(Code& code) const override { loader_.write_start(code); }
    void write_draw(Code& code) const override { loader_.write_draw(code); }
    void write_present(Code& code) const override { loader_.write_present(code); }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        return tiles_.picture(pose.view, strips_, colors);
    }

private:
    const Strips& strips_;
    Mirrors mirrors_;
    std::vector<PaletteFit> fits_;
    TiledViews tiles_;
    ViewLoader loader_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_picture_layer(const Host& host, const ColorScene& scene, const Progress& progress) {
    return std::make_unique<PictureLayer>(host, scene, progress);
}

}  // namespace lambent::gbc
