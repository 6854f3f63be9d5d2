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
constexpr std::array<Grade, 4> grades{{{31, "very good", "hard to tell from exact lighting"},
                                       {26, "good", "close to exact lighting, with small flaws"},
                                       {22, "fair", "the light reads well, but bands or lost detail show"},
                                       {0, "rough", "far from exact lighting"}}};

std::string advice_for_gbc(const Project& project, const Report& report) {
    const bool is_rom = project.target == Target::gbc_rom;
    const Engine engine = gbc::choose_engine(project, is_rom ? gbc::HostKind::viewer : gbc::HostKind::game).engine;
    if (project.light.look == Look::classic) return "--look standard: the classic look has only four shades";
    if (project.gbc.colors) return "leave out --colors, which allows only four shades";
    if (gbc::has_four_shades(engine)) {
        return fmt::format("--engine {}{}: it has far more than four shades", is_rom ? "hicolor" : "palette",
                           project.gbc.cycles ? ", without --cycles" : "");
    }
    if (!is_rom && project.game.last_palette - project.game.first_palette < 4)
        return "--palettes 1-7, if the game can spare them: each adds colours";
    if (project.gbc.dither.value_or(Dither::none) != Dither::none) return "--dither none, if the grain is not wanted";
    if (project.gbc.layer == Layer::sprites) return "--layer picture, if it need not be sprites: a tile gains a colour";
    if (project.gbc.layer == Layer::map) return "no setting; draw the map with fewer colours, above all within a tile";
    if (engine == Engine::palette) {
        return is_rom ? "--engine hicolor: it changes colours on every line"
                      : "--engine hicolor, if the game can spare the time: it changes colours on every line";
    }
    (void)report;
    return "no setting; this engine has the most colours, so simplify the art's colours or fine relief";
}

std::string advice_for_n64(const Project& project, const n64::Compiled& compiled, const n64::Fidelity& fidelity,
                           const Report& report) {
    (void)project; (void)compiled; (void)report;
    return fmt::format("outline {:.2f}", fidelity.outline_share);
}

}  // namespace

void add_verdict(const Project& project, Compilation& compilation) {
    Report& report = compilation.report;
    std::string advice;
    if (compilation.n64) {
        const n64::Fidelity fidelity = n64::estimate_fidelity(*compilation.n64);
        report.say("error", fmt::format("about {:.0f} dB PSNR against exact lighting, estimated", fidelity.psnr));
        report.record("relit_psnr", fidelity.psnr);
        advice = advice_for_n64(project, *compilation.n64, fidelity, report);
    } else if (std::ranges::any_of(report.figures, [](const auto& figure) { return figure.first == "relit_psnr"; })) {
        advice = advice_for_gbc(project, report);
    } else {
        return;
    }
    const double psnr = report.number("relit_psnr");
    const Grade& grade = *std::find_if(grades.begin(), grades.end() - 1, [&](const Grade& each) { return psnr >= each.least_psnr; });
    const std::string verdict = fmt::format("{}: {}", grade.name, grade.meaning);
    report.say("result", verdict);
    report.record("grade", grade.name);
    report.record("verdict", verdict);
    if (&grade == grades.data()) return;
    report.say("to improve", advice);
    report.record("advice", advice);
}

}  // namespace lambent
