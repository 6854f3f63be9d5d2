#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "gbc/engines/hicolor/fitted_strips.h"
#include "gbc/engines/hicolor/frame_raster.h"
#include "gbc/engines/hicolor/schedules.h"

namespace lambent::gbc {
namespace {

// With fewer lit colours than this, more palettes on a line have nothing new to show.
constexpr int fewest_entries = 64;
// A rhythm that lights fewer colours than this share of another's is not worth a trial.
constexpr double least_share_of_entries = 0.75;

struct Choice {
    LinePlan plan;
    int entries;
};

int most_entries_that_fit(std::span<const ColorEntry> sample,
                          const std::function<bool(std::span<const ColorEntry>)>& fit) {
    int fitting = 0;
    for (int step = Slicer::most_entries; step > 0 && fitting < Slicer::most_entries; step /= 2) {
        std::vector<ColorEntry> some;
        const int count = fitting + step;
        for (int i = 0; i < count && !sample.empty(); ++i) some.push_back(sample[i * sample.size() / count]);
        if (fit(some)) fitting = count;
    }
    return fitting;
}

// Each palette written on a line takes time from lighting entries, so a few views try several ways to share it out.
Choice choose_rhythm(const ColorScene& scene, const RasterTiming& timing, const Slicer& slicer, int room) {
    const std::vector<Rhythm> rhythms{{3, {3}}, {2.5, {1, 2, 3}}, {2.25, {1, 2, 3}}, {2, {1, 2, 3}}, {2, {1, 3}}};
    const int stream = timing.stream_blocks(*scene.placement, LinePlan(*scene.placement, rhythms[0], 0));
    const std::vector<ColorEntry> sample = sample_entries(scene, Slicer::most_entries);
    std::vector<Choice> choices;
    const auto add_choice = [&](const Rhythm& rhythm) {
        const LinePlan plan(*scene.placement, rhythm, stream);
        const std::vector<Gap> gaps = timing.gaps(plan);
        const int entries =
            most_entries_that_fit(sample, [&](auto some) { return slicer.plan(some, gaps, room).has_value(); });
        if (entries >= fewest_entries) choices.push_back({plan, entries});
        return entries;
    };
    for (const auto& rhythm : rhythms) {
        if (add_choice(rhythm) == Slicer::most_entries) break;
    }
    // Two lights, highlights and a rim together need the time of a whole line.
    if (choices.empty()) add_choice({1.5, {0, 3}});
    if (choices.empty()) throw std::logic_error("no time is left for lighting");
    const int most = std::ranges::max(choices, {}, &Choice::entries).entries;
    std::erase_if(choices, [&](const Choice& choice) { return choice.entries < least_share_of_entries * most; });
    if (choices.size() == 1) return choices[0];
    std::vector<double> errors(choices.size());
    for_each_index(choices.size(), [&](std::size_t i) {
        errors[i] = trial_error(scene, choices[i].plan.strips(), choices[i].entries);
    });
    return choices.at(std::ranges::min_element(errors) - errors.begin());
}

}  // namespace

BuiltEngine schedule_hicolor(const Host& host, const WholeFrame& frame, const ColorScene& scene,
                             const Progress& progress) {
    const ColorKernel kernel(host, scene.tables, Slicer::most_entries);
    const Slicer slicer(host, kernel);
    const RasterTiming timing(slicer, frame.overhead);
    const int room = room_for_slices(*host.program, scene.placement->views());
    const Choice choice = choose_rhythm(scene, timing, slicer, room);
    const LinePlan& plan = choice.plan;

    const std::vector<Gap> gaps = timing.gaps(plan);
    const auto fit = [&](std::span<const ColorEntry> entries) { return slicer.plan(entries, gaps, room).has_value(); };
    const auto fitted = fit_strips(scene, plan.strips(), choice.entries, fit, host.allowed.video, progress);
    const WrittenRaster written = write_raster(host, frame, slicer, timing, plan, fitted->tiles, fitted->shared);

    BuiltEngine engine = built_hicolor(fitted, written.code, plan.colors_per_line());
    Report& report = engine.report;
    report.record("hblank_margin_cycles", plan.margin());
    const double turning = refresh_rate / written.mean_load_frames;
    if (scene.placement->views() > 1) report.say("turning", fmt::format("{:.1f} views a second", turning));
    report.record("views_per_second", turning);
    report.record("worst_views_per_second", refresh_rate / written.worst_load_frames);
    return engine;
}

}  // namespace lambent::gbc
