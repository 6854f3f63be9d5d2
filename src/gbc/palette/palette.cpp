#include "gbc/palette/palette.h"

#include <fmt/core.h>

#include "gbc/color/tiled_views.h"
#include "gbc/palette/palette_lighter.h"
#include "gbc/runtime/view_writer.h"

namespace lambent::gbc {
namespace {

struct LitViews {
    TiledViews tiles;
    std::vector<PaletteLighter::Entries> entries;
};

LitViews fit_lit_views(const ColorScene& scene, const Progress& progress) {
    const Strips strips;
    const std::vector<PaletteFit> fits = scene.fit_views(strips, progress);
    LitViews views{TiledViews(fits, scene.dither)};
    for (const PaletteFit& fit : fits) {
        auto next = views.entries.emplace_back().begin();
        for (const Quartet& quartet : fit.quartets()) next = std::ranges::copy(scene.entries_of(quartet), next).out;
    }
    return views;
}

// A routine for each view, chosen by the pose.
class ViewRoutines {
public:
    void add(Label start, int cycles) {
        starts_.push_back(start);
        worst_ = std::max(worst_, cycles);
        sum_ += cycles;
    }
    int mean_below_worst() const { return worst_ - sum_ / static_cast<int>(starts_.size()); }

    void write_jump(Code& code, const Runtime& runtime, const std::string& name) const {
        runtime.jump_by_view(code, name, starts_);
        code.spend(worst_);
    }

private:
    std::vector<Label> starts_;
    int worst_ = 0;
    int sum_ = 0;
};

}  // namespace

BuiltEngine add_palette_engine(const Runtime& runtime, const ColorScene& scene, const Progress& progress) {
    Program& program = *runtime.program;
    const auto views = std::make_shared<const LitViews>(fit_lit_views(scene, progress));
    const Screen screen(runtime, views->tiles.layout());
    const PaletteLighter lighter(runtime, scene.tables);

    ViewRoutines loads, lightings;
    for (int view = 0; view < scene.placement->views(); ++view) {
        ViewWriter writer(runtime, screen, program, fmt::format("lambent_load_view_{}", view));
        for (Transfer& transfer : views->tiles.transfers(view)) writer.send(std::move(transfer));
        writer.flush();
        writer.code().ret();
        writer.close();
        loads.add(writer.start(), writer.cycles());

        Code code(program, Region::romx);
        const Label start = code.here(fmt::format("lambent_light_view_{}", view));
        lighter.write_lighting(code, views->entries[view]);
        lightings.add(start, code.cycles());
    }

    // The view that VRAM holds, whether there is none yet, and whether it is still hidden.
    const Label loaded = program.reserve("lambent_loaded_view", Region::wram, 3);
    Code load(program, Region::rom0);
    const Label load_start = load.here("lambent_load_view");
    load.ld(HL, loaded);
    load.ld(A, at(runtime.view));
    load.ld(at_HL_up, A);
    load.xor_(A);
    load.ld(at_HL_up, A);
    load.ld(at_HL, 1);
    loads.write_jump(load, runtime, "lambent_view_loads");

    Code draw(program, Region::rom0);
    const Label draw_start = draw.here("lambent_draw");
    draw.ld(HL, loaded);
    draw.ld(A, at(runtime.view));
    draw.xor_(at_HL);
    draw.inc(HL);
    draw.or_(at_HL);
    draw.skip(if_zero, Runs::usually, [&] { draw.call({load_start, load.cycles()}); });
    lightings.write_jump(draw, runtime, "lambent_view_lightings");

    int flip_cycles = 0;
    EngineCode code{.draw = {draw_start, draw.cycles()},
                    .mean_draw_cycles = draw.cycles() - loads.mean_below_worst() - lightings.mean_below_worst(),
                    .most_tiles = views->tiles.layout().most_tiles(),
                    .looks = scene.tables.looks().size()};
    code.present = define_routine(program, "lambent_present", [&](Code& present) {
        lighter.write_upload(present, reg::BCPS);
        present.ld(HL, loaded + 2);
        present.srl(at_HL);
        present.ret(if_no_carry);
        flip_cycles = -present.cycles();
        screen.write_present(present);
        flip_cycles += present.cycles();
    });
    code.start = define_routine(program, "lambent_start", [&](Code& start) {
        screen.write_start(start);
        lighter.write_start(start);
        fill_palettes(start, *scene.tables.background().fixed);
        store(start, loaded + 1, 1);
        store(start, loaded + 2, 0);
    });

    BuiltEngine engine{code, [views, &scene](const Pose& pose) {
                           std::vector<Color15> colors;
                           for (const ColorEntry& entry : views->entries[pose.view])
                               colors.push_back(scene.tables.shade(entry, pose));
                           return views->tiles.picture(pose.view, Strips(), colors);
                       }};
    const int relight = code.draw.cycles - load.cycles() + code.present.cycles - flip_cycles;
    engine.report.say("relight", fmt::format("{} cycles while the view stays, upload included", relight));
    engine.report.record("relight_cycles", relight);
    return engine;
}

}  // namespace lambent::gbc
