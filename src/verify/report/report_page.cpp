#include "verify/report/report_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "base/parallel.h"
#include "embedded/report_css.h"
#include "embedded/report_html.h"
#include "embedded/report_js.h"
#include "encode/html.h"
#include "encode/png.h"

namespace lambent {
namespace {

// Of a pixel's worst channel, in 255ths. The page's legend says so too.
constexpr int hottest_error = 64;

Rgb8 heat(int error) {
    constexpr std::array<glm::vec3, 5> stops{
        {{8, 6, 18}, {62, 26, 120}, {184, 54, 122}, {250, 140, 70}, {255, 244, 190}}};
    const float place = std::min(error, hottest_error) * (stops.size() - 1.F) / hottest_error;
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const glm::u8vec3 color(glm::mix(stops[below], stops[below + 1], place - below));
    return {color.r, color.g, color.b};
}

Picture error_map(const Picture& exact, const Picture& shown) {
    Picture map(shown.width, shown.height);
    std::ranges::transform(shown.cells, exact.cells, map.cells.begin(), [](Rgb8 a, Rgb8 b) {
        return heat(std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}));
    });
    return map;
}

Picture strip_of(const std::vector<Rgb8>& colors) {
    Picture strip(static_cast<int>(colors.size()), 1);
    strip.cells = colors;
    return strip;
}

std::string image(const Picture& picture, const std::string& attributes) {
    return fmt::format("<img {} src=\"{}\">", attributes, data_url("image/png", encode_png(picture)));
}

std::string pictures_of(const Proof& proof, const Proof::Shot& shot) {
    const auto figure = [](const Picture& picture, const std::string& name, const std::string& note = "") {
        return fmt::format("<figure>{}<figcaption>{} <span class=quiet>{}</span></figcaption></figure>",
                           image(picture, fmt::format("alt=\"{}\"", name)), name, note);
    };
    Picture exact = shot.exact;
    exact.height = shot.shown.height;
    exact.cells.resize(shot.shown.cells.size());
    return figure(exact, "Exact lighting") + figure(shot.shown, escape_html(proof.shown_as)) +
           figure(error_map(exact, shot.shown), "Error", fmt::format("{:.1f} dB", shot.psnr));
}

// Buttons, so that a finger or the keyboard can ask for a palette's values. The script reads them from the picture.
std::string palettes_of(const Proof& /*proof*/, const Proof::Shot& shot) {
    std::string markup;
    int number = 0;
    for (std::vector<Rgb8> palette : shot.palettes) {
        std::ranges::stable_sort(palette, {}, [](Rgb8 color) { return luminance(to_linear(color)); });
        markup += "<button>" + image(strip_of(palette), fmt::format("alt=\"Palette {}\"", ++number)) + "</button>";
    }
    return markup;
}

// One element for each shot, of which the page shows one at a time.
std::string for_each_shot(const Proof& proof, std::string (*markup_of)(const Proof&, const Proof::Shot&)) {
    std::vector<std::string> elements(proof.shots.size());
    for_each_index(elements.size(), [&](std::size_t i) {
        elements[i] =
            fmt::format("<div data-shot={}{}>{}</div>\n", i, i > 0 ? " hidden" : "", markup_of(proof, proof.shots[i]));
    });
    return fmt::to_string(fmt::join(elements, ""));
}

std::string slider(const char* id, const Proof::Axis& axis) {
    std::string stops;
    for (const std::string& stop : axis.stops) stops += fmt::format("<span hidden>{}</span>", escape_html(stop));
    return fmt::format(
        "<div class=slider {0}><label for={1}>{2}</label><input id={1} type=range max={3} value=0>"
        "<output for={1}>{4}</output></div>",
        axis.stops.size() > 1 ? "" : "hidden", id, escape_html(axis.name), std::ssize(axis.stops) - 1, stops);
}

double mean_psnr(const Proof& proof) {
    double sum = 0;
    for (const Proof::Shot& shot : proof.shots) sum += shot.psnr;
    return sum / static_cast<double>(proof.shots.size());
}

// Empty if the report has none.
std::string recorded_text(const Report& report, std::string_view key) {
    const auto figure = std::ranges::find_if(report.figures, [&](const auto& each) { return each.first == key; });
    return figure == report.figures.end() ? "" : escape_html(std::get<std::string>(figure->second));
}

}  // namespace

std::string summary_rows(const Report& report) {
    std::string summary;
    for (const auto& [label, text] : report.lines) {
        summary += fmt::format("<tr><th>{}<td>{}\n", escape_html(label), escape_html(text));
    }
    return summary;
}

Bytes make_report_page(const std::string& title, const Report& report, const Proof& proof) {
    std::string bars;
    for (const Proof::Bar& bar : proof.bars) {
        bars +=
            fmt::format("<div class=bar><b>{}</b><span>{}</span><div{}><i style=\"width:{:.1f}%\"></i></div></div>\n",
                        escape_html(bar.label), escape_html(bar.text), bar.share > 1 ? " class=over" : "",
                        100 * std::min(bar.share, 1.0));
    }
    std::vector<Rgb8> legend;
    for (int error = 0; error <= hottest_error; ++error) legend.push_back(heat(error));
    const auto worst = std::ranges::min_element(proof.shots, {}, &Proof::Shot::psnr);
    const auto hidden_if = [](bool is_hidden) { return is_hidden ? "hidden" : ""; };
    const std::string grade = recorded_text(report, "grade"), advice = recorded_text(report, "advice");
    return fill_page(embedded::report_html,
                     {{"title", escape_html(title)},
                      {"own_style", std::string(embedded::report_css)},
                      {"script", std::string(embedded::report_js)},
                      {"console", escape_html(proof.console)},
                      {"shown_by", escape_html(proof.shown_by)},
                      {"palettes_are", escape_html(proof.palettes_are)},
                      {"grade", grade},
                      {"verdict", recorded_text(report, "verdict")},
                      {"psnr", grade.empty() ? "" : fmt::format("{:.1f}", report.number("relit_psnr"))},
                      {"psnr_is", proof.is_psnr_estimated
                                      ? fmt::format("PSNR, estimated ({:.1f} dB in these pictures)", mean_psnr(proof))
                                      : "PSNR"},
                      {"advice", advice},
                      {"if_judged", hidden_if(grade.empty())},
                      {"if_advised", hidden_if(advice.empty())},
                      {"if_palettes", hidden_if(proof.palettes_are.empty())},
                      {"if_measured", hidden_if(bars.empty())},
                      {"worst", std::to_string(worst - proof.shots.begin())},
                      {"worst_psnr", fmt::format("{:.1f}", worst->psnr)},
                      {"sliders", slider("light", proof.lights) + slider("view", proof.views)},
                      {"pictures", for_each_shot(proof, pictures_of)},
                      {"palettes", for_each_shot(proof, palettes_of)},
                      {"legend", image(strip_of(legend), "alt=\"\"")},
                      {"bars", bars},
                      {"summary", summary_rows(report)}});
}

}  // namespace lambent
