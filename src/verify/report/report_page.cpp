#include "verify/report/report_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "base/parallel.h"
#include "embedded/report_html.h"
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

std::string pictures_of(const Proof::Shot& shot) {
    const auto figure = [](const Picture& picture, const char* name) {
        return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>",
                           image(picture, fmt::format("alt=\"{}\"", name)), name);
    };
    if (shot.shown.cells.empty()) return figure(shot.exact, "Exact lighting");
    Picture exact = shot.exact;
    exact.height = shot.shown.height;
    exact.cells.resize(shot.shown.cells.size());
    return figure(exact, "Exact lighting") + figure(shot.shown, "On the console") +
           figure(error_map(exact, shot.shown), "Error");
}

std::string palettes_of(const Proof::Shot& shot) {
    std::string markup;
    for (std::vector<Rgb8> palette : shot.palettes) {
        std::ranges::stable_sort(palette, {}, [](Rgb8 color) { return luminance(to_linear(color)); });
        std::string names = fmt::format("{} colours", palette.size());
        if (palette.size() <= 4) {
            names.clear();
            for (const Rgb8 color : palette) names += fmt::format("{:02x}{:02x}{:02x} ", color.r, color.g, color.b);
        }
        markup += image(strip_of(palette), fmt::format("alt=\"{0}\" title=\"{0}\"", names));
    }
    return markup;
}

// One element for each shot, of which the page shows one at a time.
std::string for_each_shot(const Proof& proof, std::string (*markup_of)(const Proof::Shot&)) {
    std::vector<std::string> elements(proof.shots.size());
    for_each_index(elements.size(), [&](std::size_t i) {
        elements[i] =
            fmt::format("<div data-shot={}{}>{}</div>\n", i, i > 0 ? " hidden" : "", markup_of(proof.shots[i]));
    });
    return fmt::to_string(fmt::join(elements, ""));
}

std::string slider(const char* name, std::size_t count) {
    if (count < 2) return "";
    return fmt::format("<label>{0} <input id={0} type=range max={1} value=0></label>", name, count - 1);
}

}  // namespace

Bytes make_report_page(const std::string& title, const Report& report, const Proof& proof) {
    std::string bars, summary;
    for (const Proof::Bar& bar : proof.bars) {
        bars +=
            fmt::format("<div class=bar><b>{}</b><span>{}</span><div{}><i style=\"width:{:.1f}%\"></i></div></div>\n",
                        escape_html(bar.label), escape_html(bar.text), bar.share > 1 ? " class=over" : "",
                        100 * std::min(bar.share, 1.0));
    }
    for (const auto& [label, text] : report.lines) {
        summary += fmt::format("<tr><th>{}<td>{}\n", escape_html(label), escape_html(text));
    }
    std::vector<Rgb8> legend;
    for (int error = 0; error <= hottest_error; ++error) legend.push_back(heat(error));
    return fill_page(embedded::report_html,
                     {{"title", escape_html(title)},
                      {"console", escape_html(proof.console)},
                      {"shown_by", escape_html(proof.shown_by)},
                      {"palettes_are", escape_html(proof.palettes_are)},
                      {"if_compared", proof.has_console_pictures() ? "" : "hidden"},
                      {"if_measured", bars.empty() ? "hidden" : ""},
                      {"lights", std::to_string(proof.lights)},
                      {"sliders", slider("Light", proof.lights) + slider("View", proof.shots.size() / proof.lights)},
                      {"pictures", for_each_shot(proof, pictures_of)},
                      {"palettes", for_each_shot(proof, palettes_of)},
                      {"legend", image(strip_of(legend), "alt=\"\"")},
                      {"bars", bars},
                      {"summary", summary}});
}

}  // namespace lambent
