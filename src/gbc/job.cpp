#include "gbc/job.h"

#include <fmt/core.h>

#include "gbc/compiled/compiled.h"
#include "gbc/direct/direct.h"

namespace lambent::gbc {
namespace {

// Waits for HBlank are predicted, but each VBlank and the help line can make one of them a line longer.
constexpr int slack_each_frame = 3 * line_cycles;

CycleBudget budget_for(const GbcOptions& options, const ClientCycles& client) {
    const int frames = options.cycles ? frames_for(*options.cycles) : 0;
    return {options.cycles, client.each_picture + frames * client.each_frame, [client](int count) {
                return count * (frame_cycles - client.each_frame - slack_each_frame) - client.each_picture;
            }};
}

Picture exact_shades(const Stage& stage, const Pose& pose, std::span<const Color15> palettes, Lcd lcd) {
    std::vector<Planes> planes;
    for (const ShadeRow& row : stage.rows(pose.view))
        planes.push_back(row.exact(pose.light.direction(), pose.light.azimuth, stage.ramp(), stage.curves()));
    Picture picture(screen_width, screen_height);
    std::ranges::transform(stage.picture(pose.view, planes, palettes).cells, picture.cells.begin(),
                           [&](Color15 color) { return displayed(color, lcd); });
    return picture;
}

}  // namespace

Job::Job(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment, Client client)
    : project_(project),
      choice_(choose_engine(project, client)),
      placement_(subject, project.gbc.outline, project.gbc.layer != Layer::picture || client == Client::game),
      looks_(project, std::move(environment)) {
    if (client == Client::game) looks_.keep_first();
}

BuiltEngine Job::add_shade_engine(const Runtime& runtime, const std::function<ClientCycles(int looks)>& client,
                                  const Progress& progress) {
    const Look look = project_.light.look;
    const bool flat = look == Look::classic || project_.gbc.toon_bands > 0;
    const Ramp ramp(look, project_.gbc.dither.value_or(flat ? Dither::none : Dither::ordered));
    const bool plain = is_lambert_only(engine(), look);
    const Curves curves(placement_.subject(), plain ? Lighting{.lights = {}} : looks_[0], ramp);
    const Tints tints(placement_, ramp, curves, looks_, project_, runtime.allowed.palettes);
    const Stage& stage = stage_.emplace(placement_, ramp, curves, tints, runtime.allowed.whole_console);
    const LookPalettes& palettes = tints.palettes();
    const CycleBudget budget = budget_for(project_.gbc, client(static_cast<int>(palettes.size())));
    const ShadeEngine shades = engine() == Engine::direct
                                   ? add_direct_engine(runtime, stage, palettes)
                                   : add_compiled_engine(runtime, stage, palettes, budget, progress);
    BuiltEngine built{shades.code, [&stage, rows = shades.predict, palettes](const Pose& pose) {
                          return stage.picture(pose.view, rows(pose.view, pose.light), palettes[pose.look]);
                      }};
    built.exact = [&stage, palettes, screen = lcd()](const Pose& pose) {
        return exact_shades(stage, pose, palettes[pose.look], screen);
    };
    built.report.say("error", fmt::format("{:.1f}% of lit pixels in the wrong shade", 100 * shades.wrong_shade));
    built.report.record("wrong_shade", shades.wrong_shade);
    return built;
}

BuiltEngine Job::add_color_engine(const Runtime& runtime, const std::function<BuiltEngine(const ColorScene&)>& add) {
    const ColorScene& scene =
        scene_.emplace(placement_, looks_, project_.gbc.dither.value_or(Dither::none), runtime.allowed.palettes);
    BuiltEngine built = add(scene);
    built.exact = [&scene](const Pose& pose) { return scene.exact(pose); };
    const double psnr = scene.relit_psnr(built.predict);
    built.report.say("error", fmt::format("{:.1f} dB PSNR against exact lighting", psnr));
    built.report.record("relit_psnr", psnr);
    return built;
}

void Job::report_choice(const EngineCode& engine, Report& report) const {
    const std::string name(name_of(choice_.engine));
    report.say("engine", choice_.reason.empty() ? name : name + ": " + choice_.reason);
    report.record("engine", name);
    const int views = placement_.views();
    report.say("tiles", fmt::format("{}{}", engine.most_tiles,
                                    views > 1 ? fmt::format(" in the largest of {} views", views) : ""));
    report.record("views", views);
    report.record("tiles", engine.most_tiles);
}

}  // namespace lambent::gbc
