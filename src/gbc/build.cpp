#include "gbc/build.h"

#include <fmt/core.h>

#include "gbc/cartridge.h"
#include "gbc/compiled/compiled.h"
#include "gbc/direct/direct.h"
#include "gbc/engine_choice.h"
#include "gbc/hicolor/hicolor.h"
#include "gbc/palette/palette.h"
#include "gbc/viewer/viewer.h"
#include "sm83/linker.h"

namespace lambent::gbc {
namespace {

// Waits for HBlank are predicted, but each VBlank and the help line can make one of them a line longer.
constexpr int slack_each_frame = 3 * line_cycles;

// What every engine starts from. Predictions keep it alive.
struct Job {
    Job(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment)
        : placement(subject, project.gbc.outline, project.gbc.layer != Layer::picture),
          looks(project, std::move(environment)) {}

    Placement placement;
    Looks looks;
    std::optional<Stage> stage;
    std::optional<ColorScene> scene;
};

CycleBudget budget_for(const GbcOptions& options, const ViewerCycles& viewer) {
    const int frames = options.cycles ? frames_for(*options.cycles) : 0;
    return {options.cycles, viewer.each_picture + frames * viewer.each_frame, [viewer](int count) {
                return count * (frame_cycles - viewer.each_frame - slack_each_frame) - viewer.each_picture;
            }};
}

BuiltEngine add_shade_engine(Engine kind, const Runtime& runtime, Job& job, const Project& project,
                             const Progress& progress) {
    const bool flat = project.light.look == Look::classic || project.gbc.toon_bands > 0;
    const Ramp ramp(project.light.look, project.gbc.dither.value_or(flat ? Dither::none : Dither::ordered));
    const bool plain = is_lambert_only(kind, project.light.look);
    const Curves curves(job.placement.subject(), plain ? Lighting{.lights = {}} : job.looks[0], ramp);
    const Tints tints(job.placement, ramp, curves, job.looks, project);
    const Stage& stage = job.stage.emplace(job.placement, ramp, curves, tints);
    const CycleBudget budget =
        budget_for(project.gbc, viewer_cycles(job.placement, static_cast<int>(tints.palettes().size())));
    const ShadeEngine shades = kind == Engine::direct
                                   ? add_direct_engine(runtime, stage, tints.palettes())
                                   : add_compiled_engine(runtime, stage, tints.palettes(), budget, progress);
    BuiltEngine engine{shades.code, [&stage, rows = shades.predict, palettes = tints.palettes()](const Pose& pose) {
                           return stage.picture(pose.view, rows(pose.view, pose.light), palettes[pose.look]);
                       }};
    engine.report.say("error", fmt::format("{:.1f}% of lit pixels in the wrong shade", 100 * shades.wrong_shade));
    engine.report.record("wrong_shade", shades.wrong_shade);
    return engine;
}

BuiltEngine add_color_engine(Engine kind, const Runtime& runtime, Job& job, const Project& project,
                             const Progress& progress) {
    const ColorScene& scene = job.scene.emplace(job.placement, job.looks, project.gbc.dither.value_or(Dither::none));
    BuiltEngine engine =
        kind == Engine::palette
            ? add_palette_engine(runtime, scene, project.gbc.layer, progress)
            : add_hicolor_engine(runtime, scene, viewer_as_raster_client(job.placement, job.looks.size()), progress);
    const double psnr = scene.relit_psnr(engine.predict);
    engine.report.say("error", fmt::format("{:.1f} dB PSNR against exact lighting", psnr));
    engine.report.record("relit_psnr", psnr);
    return engine;
}

void report_speed(const EngineCode& engine, const ViewerCycles& viewer, Report& report) {
    const int slowest = engine.draw.cycles + engine.present.cycles;
    const int worst = viewer.total(slowest);
    const double share = static_cast<double>(worst) / frame_cycles;
    const double rate = refresh_rate / viewer.frames(slowest);
    report.say("cycles", fmt::format("{} a picture at worst, {:.0f}% of a frame", worst, 100 * share));
    report.say("rate", fmt::format("{:.1f} pictures a second", rate));
    report.record("worst_cycles", worst);
    report.record("mean_cycles", viewer.total(engine.mean_draw_cycles + engine.present.cycles));
    report.record("frame_share", share);
    report.record("pictures_per_second", rate);
}

}  // namespace

Rom build_rom(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment,
              Report& report, const Progress& progress) {
    const EngineChoice choice = choose_engine(project);
    const auto job = std::make_shared<Job>(subject, project, std::move(environment));
    Program program;
    const Runtime runtime(program);
    const BuiltEngine engine = (has_four_shades(choice.engine) ? add_shade_engine : add_color_engine)(
        choice.engine, runtime, *job, project, progress);
    const ViewerCycles viewer = add_viewer(runtime, job->placement, engine.code);
    sm83::Linked linked = sm83::link(program);
    Rom rom{std::move(linked.rom), sm83::symbol_file(program, linked), engine.code.looks,
            [job, predict = engine.predict](const Pose& pose) { return predict(pose); }};
    finish_cartridge(rom.bytes, project.title, job->looks.lcd());

    const std::string name(name_of(choice.engine));
    report.say("engine", choice.reason.empty() ? name : name + ": " + choice.reason);
    report.record("engine", name);
    const int views = job->placement.views();
    report.say("tiles", fmt::format("{}{}", engine.code.most_tiles,
                                    views > 1 ? fmt::format(" in the largest of {} views", views) : ""));
    report.record("views", views);
    report.record("tiles", engine.code.most_tiles);
    report.say("ROM", fmt::format("{} KiB", rom.bytes.size() >> 10));
    report.record("rom_bytes", std::ssize(rom.bytes));
    report_speed(engine.code, viewer, report);
    report.lines.insert(report.lines.end(), engine.report.lines.begin(), engine.report.lines.end());
    report.figures.insert(report.figures.end(), engine.report.figures.begin(), engine.report.figures.end());
    return rom;
}

}  // namespace lambent::gbc
