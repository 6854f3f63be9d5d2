#include "gbc/engines/job.h"

#include <fmt/format.h>

#include <stdexcept>

#include "gbc/engines/compiled/compiled.h"
#include "gbc/engines/direct/direct.h"
#include "gbc/engines/hicolor/hicolor.h"
#include "gbc/engines/lamp/lamp.h"
#include "gbc/engines/palette/palette.h"
#include "gbc/engines/shared/exact_lighting.h"
#include "gbc/engines/sprite/sprite.h"

namespace lambent::gbc {
namespace {

// Waits for HBlank are predicted, but each VBlank and the help line can make one of them a line longer.
constexpr int slack_each_frame = 3 * line_cycles;

CycleBudget budget_for(const GbcOptions& options, const HostCycles& overhead) {
    const int frames = options.cycles ? frames_for(*options.cycles) : 0;
    return {options.cycles, overhead.each_picture + frames * overhead.each_frame, [overhead](int count) {
                return count * (frame_cycles - overhead.each_frame - slack_each_frame) - overhead.each_picture;
            }};
}

void compare_with(const ExactLighting& exact, BuiltEngine& built) {
    built.exact = [exact](const Pose& pose) { return exact.picture(pose); };
    const double psnr = exact.relit_psnr(built);
    built.report.say("error", fmt::format("{:.1f} dB PSNR against exact lighting", psnr));
    built.report.record("relit_psnr", psnr);
}

}  // namespace

Job::Job(const Subject& subject, const Project& project, std::shared_ptr<const Environment> environment,
         HostKind host_kind)
    : project_(project),
      choice_(choose_engine(project, host_kind)),
      placement_(subject, project.gbc.outline, project.gbc.layer != Layer::picture || host_kind == HostKind::game),
      presets_(project, std::move(environment)) {
    if (host_kind == HostKind::game) presets_.keep_first();
}

BuiltEngine Job::add_engine(const Host& host, const Progress& progress) {
    switch (engine()) {
        case Engine::compiled:
        case Engine::direct: return add_shade_engine(host, progress);
        case Engine::hicolor:
            return add_color_engine(host,
                                    [&](const ColorScene& scene) { return add_hicolor_engine(host, scene, progress); });
        case Engine::palette:
            return add_color_engine(host, [&](const ColorScene& scene) {
                return add_palette_engine(host, scene, project_.gbc.layer, progress);
            });
        case Engine::lamp:
            lamp_map_ =
                std::make_shared<lamp::LampMap>(*placement_.subject().rooms, project_, host.palettes().count, progress);
            return add_lamp_engine(host, *lamp_map_);
        case Engine::sprite: {
            BuiltEngine built = add_sprite_engine(host, presets_, project_.sprite, project_.gbc.locked);
            compare_with({placement_, presets_}, built);
            return built;
        }
        case Engine::automatic: break;
    }
    throw std::logic_error("no engine was chosen");
}

BuiltEngine Job::add_shade_engine(const Host& host, const Progress& progress) {
    const Look look = project_.light.look;
    const bool flat = look == Look::classic || project_.gbc.toon_bands > 0;
    const Ramp ramp(look, project_.gbc.dither.value_or(flat ? Dither::none : Dither::ordered));
    const bool plain = is_lambert_only(engine(), look);
    const Curves curves(placement_.subject(), plain ? Lighting{.lights = {}} : presets_[0], ramp);
    const Tints tints(placement_, ramp, curves, presets_, project_, host.palettes().count);
    const ShadedViews& shaded = shaded_.emplace(placement_, ramp, curves, tints, host.allowed.video);
    const PresetPalettes& palettes = tints.palettes();
    const CycleBudget budget = budget_for(project_.gbc, host.cycles(static_cast<int>(palettes.size())));
    const ShadeEngine shades = engine() == Engine::direct
                                   ? add_direct_engine(host, shaded, palettes)
                                   : add_compiled_engine(host, shaded, palettes, budget, progress);
    BuiltEngine built{shades.code, [&shaded, rows = shades.predict, palettes](const Pose& pose) {
                          return shaded.picture(pose.view, rows(pose.view, pose.light), palettes[pose.preset]);
                      }};
    built.code.light_rises = engine() != Engine::direct && !curves.environment();
    compare_with({placement_, presets_, ramp, curves, tints}, built);
    built.report.say("shades", fmt::format("{:.1f}% of lit pixels in the wrong shade", 100 * shades.wrong_shade));
    built.report.record("wrong_shade", shades.wrong_shade);
    return built;
}

BuiltEngine Job::add_color_engine(const Host& host, const std::function<BuiltEngine(const ColorScene&)>& add) {
    const ColorScene& scene =
        scene_.emplace(placement_, presets_, project_.gbc.dither.value_or(Dither::none), host.palettes().count);
    BuiltEngine built = add(scene);
    built.report.record("highlights", std::ssize(scene.features.glosses()));
    built.code.light_rises = !presets_[0].environment;
    compare_with({placement_, presets_}, built);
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
    report.record("scroll_x", placement_.scroll_range().x);
    report.record("scroll_y", placement_.scroll_range().y);
    report.record("tiles", engine.most_tiles);
}

}  // namespace lambent::gbc
