#include "project/overruled.h"

namespace lambent {
namespace {

std::string_view shadows_overruled(const Project& project, only::Cases use) {
    return project.gbc.layer == Layer::map ? "with --layer map, whose tiles are shared"
                                           : overruled::by_environment(project, use);
}

}  // namespace

std::vector<Option> light_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"look",
         "NAME",
         "standard (default), or classic: the look of the original demo",
         {consoles | compiled | direct | strictly, nullptr, "standard"},
         [](Project& project, Text value) {
             project.light.look = parse_choice<Look>(value, {{"standard", Look::standard}, {"classic", Look::classic}});
         }},
        {"light-color",
         "RRGGBB",
         "Colour of the light",
         {0, overruled::by_fixed_colors},
         [](Project& project, Text value) { project.light.color = to_linear(parse_color(value)); }},
        {"ambient",
         "RRGGBB",
         "Colour of the light that reaches every side",
         {0, overruled::by_fixed_colors},
         [](Project& project, Text value) { project.light.ambient = to_linear(parse_color(value)); }},
        {"highlight",
         "0..1",
         "Strength of highlights, on parts that have none of their own",
         {hicolor | palette | compiled | strictly, overruled::by_look_or_environment, "0"},
         [](Project& project, Text value) { project.light.highlight = parse_number(value, 0, 1); }},
        {"tightness",
         "1..256",
         "Tightness of those highlights",
         {hicolor | palette | compiled, overruled::by_look_or_environment},
         [](Project& project, Text value) { project.light.tightness = parse_number(value, 1, 256); }},
        {"exposure",
         "0.1..16",
         "Multiplies the model's colours (default: 1, or up to 4 if it is dark)",
         {models | gbc | view_engines, overruled::by_classic_look},
         [](Project& project, Text value) { project.light.exposure = parse_number(value, 0.1F, 16); }},
        {"shadows",
         "NAME",
         "on (default): a model shadows itself; or off",
         {models | gbc | hicolor | palette | strictly, shadows_overruled, "off"},
         [](Project& project, Text value) {
             project.light.shadows = parse_choice<bool>(value, {{"on", true}, {"off", false}});
         }},
        {"background",
         "RRGGBB",
         "Colour behind the object, or in place of a scene's sky",
         {gbc | n64_rom | view_engines},
         [](Project& project, Text value) { project.light.background = parse_color(value); }},
        {"sky",
         "FILE",
         "Light by an equirectangular HDR or EXR image",
         {consoles | hicolor | palette | compiled | scene | strictly | exclusively, overruled::by_classic_look},
         [](Project& project, Text value) { project.light.sky = value; }},
    };
}

}  // namespace lambent
