#include "driver/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "gbc/engine_choice.h"
#include "n64/prediction.h"

namespace lambent {
namespace {

struct Grade {
    double least_psnr;
    const char* name;
    const char* meaning;
};

// One scale serves every engine. Its steps come from looking at the results of the examples and of other models.
constexpr std::array<Grade, 4> grades{{{30, "very good", "hard to tell from exact lighting"},
                                       {23, "good", "close to exact lighting, with small flaws"},
                                       {19, "fair", "the light reads well, but bands, blocks or lost detail show"},
                                       {0, "rough", "the shape reads, but it is far from exact lighting"}}};

constexpr const char* no_advice = "no setting would help much; art with fewer colours or gentler relief would";

// Trying the settings would take a build each, so they stand in the order of what they usually gain.
std::string advice_for_gbc(const Project& project, const Report& report) {
    const bool is_rom = project.target == Target::gbc_rom;
    if (has_figure(report, "rooms")) return "art with fewer hues, since each needs several shades of the 28 colours";
    const Engine engine = gbc::choose_engine(project, is_rom ? gbc::HostKind::viewer : gbc::HostKind::game).engine;
    if (gbc::has_four_shades(engine)) {
        const char* obstacle = project.light.look == Look::classic ? " without --look classic"
                               : project.gbc.colors                ? " without --colors"
                               : project.gbc.cycles                ? " without --cycles"
                                                                   : "";
        return fmt::format("--engine {}{}, for more than four shades", is_rom ? "hicolor" : "palette", obstacle);
    }
    if (!is_rom && project.game.last_palette - project.game.first_palette < 4)
        return "--palettes 1-7, if the game can spare them, for more colours";
    const bool can_be_hicolor = engine == Engine::palette && project.gbc.layer == Layer::picture;
    if (can_be_hicolor && is_rom) return "--engine hicolor, for new colours on every line";
    if (has_figure(report, "highlights") && report.number("highlights") > 0)
        return "--highlight 0, if it need not shine: highlights take many of the colours";
    if (can_be_hicolor) return "--engine hicolor, if the game can spare the time, for new colours on every line";
    if (project.gbc.dither.value_or(Dither::none) != Dither::none) return "--dither none, if the grain is not wanted";
    if (project.gbc.layer == Layer::sprites) return "--layer picture, if it need not be sprites, for more colours";
    return no_advice;
}

std::string advice_for_n64(const Project& project, const n64::Compiled& compiled, const Report& report) {
    // More texels than this gain little, since their palettes must then be smaller.
    constexpr int ample_texture_bytes = 256 << 10;
    // More triangles than this may not fit the console's memory.
    constexpr int most_triangles_advised = 7500;
    const N64Options& options = project.n64;
    if (project.light.look == Look::classic) return "--look standard, for truer light";
    if (!compiled.scenery && options.texture_bytes.value_or(ample_texture_bytes) < ample_texture_bytes / 2)
        return fmt::format("--texture-bytes {}, for sharper textures", ample_texture_bytes);
    // A scene spends spare triangles on its shadows. Half as many again make a change that shows.
    const int triangles = static_cast<int>(report.number("triangles"));
    const int more = std::min(100 * (triangles * 3 / 200 + 1), most_triangles_advised);
    const bool was_simplified = std::cmp_less(triangles, compiled.model.triangle_count());
    if ((was_simplified || compiled.scenery) && more > options.triangles.value_or(triangles)) {
        return fmt::format("--triangles {}, for finer {} but a slower frame", more,
                           was_simplified ? "shapes" : "shadows");
    }
    if (!compiled.scenery && options.index_bits == 4) return "--texture-format ci8, for more colours";
    return no_advice;
}

}  // namespace

bool has_figure(const Report& report, std::string_view key) {
    return std::ranges::any_of(report.figures, [&](const auto& figure) { return figure.first == key; });
}

void add_verdict(const Project& project, Compilation& compilation) {
    Report& report = compilation.report;
    std::string advice;
    if (compilation.n64) {
        const double estimate = n64::estimate_psnr(*compilation.n64);
        report.say("error", fmt::format("about {:.0f} dB PSNR against exact lighting, estimated", estimate));
        report.record("relit_psnr", estimate);
        advice = advice_for_n64(project, *compilation.n64, report);
    } else if (has_figure(report, "relit_psnr")) {
        advice = advice_for_gbc(project, report);
    } else {
        return;
    }
    const double psnr = report.number("relit_psnr");
    const Grade& grade =
        *std::find_if(grades.begin(), grades.end() - 1, [&](const Grade& each) { return psnr >= each.least_psnr; });
    const std::string verdict = fmt::format("{}: {}", grade.name, grade.meaning);
    report.say("result", verdict);
    report.record("grade", grade.name);
    report.record("verdict", verdict);
    if (&grade == grades.data()) return;
    report.say("to improve", advice);
    report.record("advice", advice);
}

}  // namespace lambent
