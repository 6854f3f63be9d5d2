#include "gbc/build.h"

#include <fmt/format.h>

#include "gbc/cartridge.h"
#include "gbc/engines/job.h"
#include "gbc/hosts/viewer/map_viewer.h"
#include "gbc/hosts/viewer/viewer.h"
#include "gbc/hosts/viewer/viewer_host.h"
#include "sm83/linker.h"

namespace lambent::gbc {
namespace {

// A flipped picture has two sets of tiles and two maps, each with its attributes.
int vram_bytes(const EngineCode& engine) {
    if (engine.whole_map) return engine.whole_map->vram_bytes;
    return (engine.flips ? 2 : 1) * (engine.most_tiles * block_size + 2 * screen_rows * map_columns);
}

void report_speed(const EngineCode& engine, const HostCycles& viewer, Report& report) {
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
    const auto job = std::make_shared<Job>(subject, project, std::move(environment), HostKind::viewer);
    Program program;
    ViewerHost host(program, job->placement());
    if (job->engine() == Engine::lamp) host.add_map_controls();
    const BuiltEngine engine = job->add_engine(host, progress);
    const auto& whole_map = engine.code.whole_map;
    if (whole_map) add_map_viewer(host, engine.code);
    const HostCycles viewer = whole_map ? HostCycles{} : add_viewer(host, job->placement(), engine.code);
    sm83::Linked linked = sm83::link(program);
    Rom rom{std::move(linked.rom),
            sm83::symbol_file(program, linked),
            engine.code.presets,
            engine.code.zenith,
            job->lcd(),
            [job, predict = engine.predict](const Pose& pose) { return predict(pose); },
            [job, exact = engine.exact](const Pose& pose) { return exact(pose); },
            whole_map,
            job->lamp_map()};
    if (whole_map) check_map_banks(rom.bytes.size());
    finish_cartridge(rom.bytes, project.title, job->lcd());

    job->report_choice(engine.code, report);
    report.record("vram_bytes", vram_bytes(engine.code));
    report.say("ROM", fmt::format("{} KiB", rom.bytes.size() >> 10));
    report.record("rom_bytes", std::ssize(rom.bytes));
    whole_map ? whole_map->report_speed(report) : report_speed(engine.code, viewer, report);
    report.append(engine.report);
    return rom;
}

}  // namespace lambent::gbc
