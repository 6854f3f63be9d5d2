#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "project/project.h"

namespace lambent {
namespace {

std::array<Rgb8, 4> parse_four_colors(std::string_view text) {
    const auto items = split_list(text);
    std::array<Rgb8, 4> colors;
    if (items.size() != colors.size()) {
        throw Error(fmt::format("there are {} colours here, and there must be 4", items.size()),
                    "list them from the background to the brightest, such as 081820,346856,88c070,e0f8d0");
    }
    std::ranges::transform(items, colors.begin(), parse_color);
    return colors;
}

}  // namespace

std::vector<Option> gbc_options() {
    using Text = std::string_view;
    return {
        {"engine", "NAME", "compiled (default) or direct",
         [](Project& project, Text value) {
             project.gbc.engine =
                 parse_choice<Engine>(value, {{"compiled", Engine::compiled}, {"direct", Engine::direct}});
         }},
        {"cycles", "N", "Most cycles for a compiled picture, everything included (a frame has 140448)",
         [](Project& project, Text value) { project.gbc.cycles = parse_integer(value, 1, 10'000'000); }},
        {"colors", "A,B,C,D", "The four shades as RRGGBB, from the background to the brightest",
         [](Project& project, Text value) { project.gbc.colors = parse_four_colors(value); }},
        {"dither", "NAME", "none, noise or ordered",
         [](Project& project, Text value) {
             project.gbc.dither = parse_choice<Dither>(
                 value, {{"none", Dither::none}, {"noise", Dither::noise}, {"ordered", Dither::ordered}});
         }},
        {"lcd", "NAME", "corrected (default): choose colours for the console's LCD; raw: keep their values",
         [](Project& project, Text value) {
             project.gbc.lcd = parse_choice<Lcd>(value, {{"corrected", Lcd::corrected}, {"raw", Lcd::raw}});
         }},
        {"outline", "", "Draw the object's border in the brightest shade",
         [](Project& project, Text value) { project.gbc.outline = parse_switch(value); }},
    };
}

}  // namespace lambent
