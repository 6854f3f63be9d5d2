#include "driver/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

bool has_figure(const Report& report, std::string_view key) {
    return std::ranges::any_of(report.figures, [&](const auto& figure) { return figure.first == key; });
}

// Trying the settings would take a build each, so they stand in the order of what they usually gain.
std::string advice_for_gbc(const Project& project, const Report& report) {
    const bool is_rom = project.target == Target::gbc_rom;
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
    return "no setting would help much; art with fewer colours or gentler relief would";
}

std::string advice_for_n64(const Project& project, const n64::Compiled& compiled, const Report& report) {
    // Half as much again shows, and as a rule still fits the console's memory.
    const auto raised = [&](const char* key, int unit) {
        return unit * static_cast<int>(1.5 * report.number(key) / unit + 1);
    };
    const auto is_spent = [&](std::optional<int> budget, const char* key) {
        return budget && report.number(key) > *budget / 2.0;
    };
    const std::string more_triangles =
        fmt::format("--triangles {}, for finer {} but a slower frame", std::min(raised("triangles", 100), 20000),
                    compiled.scenery ? "shadows" : "shapes");
    const bool is_simplified = 2 * report.number("triangles") < static_cast<double>(compiled.model.triangle_count());
    if (project.light.look == Look::classic) return "--look standard, for truer light";
    if (is_simplified || is_spent(project.n64.triangles, "triangles")) return more_triangles;
    if (compiled.scenery)
        return project.n64.groups && *project.n64.groups < 36 ? "--groups 36, for truer relief" : more_triangles;
    if (project.n64.index_bits == 4) return "--texture-format ci8, for more colours";
    constexpr int usual_texture_bytes = 256 << 10, most_texture_bytes = 1 << 20;
    const int texture_bytes =
        std::max(2 * project.n64.texture_bytes.value_or(usual_texture_bytes), usual_texture_bytes);
    return texture_bytes > most_texture_bytes ? more_triangles
                                              : fmt::format("--texture-bytes {}, for sharper textures", texture_bytes);
}

}  // namespace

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
