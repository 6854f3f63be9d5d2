#include "gbc/build.h"

#include <fmt/core.h>

#include <memory>

#include "base/error.h"
#include "gbc/cartridge.h"
#include "gbc/compiled/compiled.h"
#include "gbc/direct/direct.h"
#include "gbc/viewer/viewer.h"
#include "sm83/linker.h"

namespace lambent::gbc {
namespace {

// Waits for HBlank are predicted, but each VBlank and the help line can make one of them a line longer.
constexpr int slack_each_frame = 3 * line_cycles;

CycleBudget budget_for(const GbcOptions& options, const ViewerCycles& viewer) {
    const int frames = options.cycles ? (*options.cycles - 1) / frame_cycles + 1 : 0;
    return {options.cycles, viewer.each_picture + frames * viewer.each_frame, [viewer](int count) {
                return count * (frame_cycles - viewer.each_frame - slack_each_frame) - viewer.each_picture;
            }};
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

Rom build_rom(const Subject& subject, const Project& project, Report& report, const Progress& progress) {
    const GbcOptions& options = project.gbc;
    const bool direct = options.engine == Engine::direct;
    if (direct && options.cycles) throw UsageError("--cycles is for the compiled engine", "leave it out");
    const Placement placement(subject, options.outline);
    const Ramp ramp(project.light.look,
                    options.dither.value_or(project.light.look == Look::classic ? Dither::none : Dither::ordered));
    const Tints tints(placement, ramp, project);
    const auto stage = std::make_shared<const Stage>(placement, ramp, tints);

    Program program;
    const Runtime runtime(program);
    const ShadeEngine engine = direct ? add_direct_engine(runtime, *stage, tints.palettes())
                                      : add_compiled_engine(runtime, *stage, tints.palettes(),
                                                            budget_for(options, viewer_cycles(placement, 1)), progress);
    const ViewerCycles viewer = add_viewer(runtime, placement, engine.code);
    sm83::Linked linked = sm83::link(program);
    Rom rom{std::move(linked.rom), sm83::symbol_file(program, linked),
            [stage, predict = engine.predict, palettes = tints.palettes()](const Pose& pose) {
                return stage->picture(pose.view, predict(pose.view, pose.light), palettes);
            }};
    finish_cartridge(rom.bytes, project.title, tints.lcd());

    const std::string name = direct ? "direct" : "compiled";
    report.say("engine", name);
    report.record("engine", name);
    report.say("tiles", fmt::format("{} in the largest of {} views", engine.code.most_tiles, placement.views()));
    report.record("views", placement.views());
    report.record("tiles", engine.code.most_tiles);
    report.say("ROM", fmt::format("{} KiB", rom.bytes.size() >> 10));
    report.record("rom_bytes", std::ssize(rom.bytes));
    report_speed(engine.code, viewer, report);
    report.say("error", fmt::format("{:.1f}% of lit pixels in the wrong shade", 100 * engine.wrong_shade));
    report.record("wrong_shade", engine.wrong_shade);
    return rom;
}

}  // namespace lambent::gbc
