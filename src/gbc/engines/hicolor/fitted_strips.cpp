#include "gbc/engines/hicolor/fitted_strips.h"

#include <fmt/format.h>

namespace lambent::gbc {

std::shared_ptr<const FittedStrips> fit_strips(const ColorScene& scene, const Strips& strips, int entries,
                                               const std::function<bool(std::span<const ColorEntry>)>& fit, Video video,
                                               const Progress& progress) {
    std::vector<PaletteFit> fits = scene.fit_views(strips, progress);
    SharedEntries shared = share_entries(scene, fits, entries, fit);
    return std::make_shared<const FittedStrips>(
        FittedStrips{&scene, strips, std::move(shared), TiledViews(fits, scene.dither, video)});
}

BuiltEngine built_hicolor(const std::shared_ptr<const FittedStrips>& fitted, const EngineCode& code,
                          double colors_per_line) {
    BuiltEngine engine{code, [fitted](const Pose& pose) {
                           std::vector<Color15> lit, colors;
                           for (const ColorEntry& entry : fitted->shared.entries)
                               lit.push_back(fitted->scene->tables.shade(entry, pose));
                           for (const StripColor color : fitted->shared.views[pose.view]) {
                               colors.push_back(color.kind == StripColor::Kind::lit ? lit[color.value] : color.value);
                           }
                           return fitted->tiles.picture(pose.view, fitted->strips, colors);
                       }};
    const auto entries = std::ssize(fitted->shared.entries);
    engine.report.say("colours", fmt::format("{} lit for a picture, {:g} written each line", entries, colors_per_line));
    engine.report.record("lit_colors", entries);
    engine.report.record("colors_per_line", colors_per_line);
    return engine;
}

}  // namespace lambent::gbc
