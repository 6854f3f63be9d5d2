#include <fmt/core.h>

#include "gbc/color/tiled_views.h"
#include "gbc/palette/change_watch.h"
#include "gbc/palette/layer.h"
#include "gbc/runtime/view_routines.h"
#include "gbc/runtime/view_writer.h"

namespace lambent::gbc {
namespace {

class PictureLayer : public PaletteLayer {
public:
    PictureLayer(const Runtime& runtime, const ColorScene& scene, const Progress& progress)
        : view_(runtime.view),
          fits_(scene.fit_views(Strips::fixed(), progress)),
          tiles_(fits_, scene.dither),
          screen_(runtime, tiles_.layout()),
          watch_(*runtime.program, 1),
          flip_due_(runtime.program->reserve("lambent_flip_due", Region::wram, 1)) {
        for (int view = 0; view < scene.placement->views(); ++view) {
            ViewWriter writer(runtime, screen_, *runtime.program, fmt::format("lambent_load_view_{}", view));
            for (Transfer& transfer : tiles_.transfers(view)) writer.send(std::move(transfer));
            writer.flush();
            store(writer.code(), flip_due_, 1);
            writer.code().ret();
            writer.close();
            loads_.add({writer.start(), writer.cycles()});
        }
        load_ = loads_.define(runtime, "lambent_load_view");
    }

    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override { engine.most_tiles = tiles_.layout().most_tiles(); }

    int mean_below_worst() const override { return loads_.mean_below_worst(); }

    void write_start(Code& code) const override {
        screen_.write_start(code);
        watch_.write_start(code);
        store(code, flip_due_, 0);
    }

    void write_draw(Code& code) const override {
        code.ld(A, at(view_));
        code.ld(B, A);
        watch_.write_if_changed(code, load_);
    }

    void write_present(Code& code) const override {
        code.ld(HL, flip_due_);
        code.srl(at_HL);
        code.skip(if_no_carry, Runs::usually, [&] { screen_.write_present(code); });
    }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        return tiles_.picture(pose.view, Strips::fixed(), colors);
    }

private:
    Label view_;
    std::vector<PaletteFit> fits_;
    TiledViews tiles_;
    Screen screen_;
    ChangeWatch watch_;
    Label flip_due_;
    ViewRoutines loads_;
    Routine load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_picture_layer(const Runtime& runtime, const ColorScene& scene,
                                                 const Progress& progress) {
    return std::make_unique<PictureLayer>(runtime, scene, progress);
}

}  // namespace lambent::gbc
