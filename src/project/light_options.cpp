#include "project/project.h"

namespace lambent {

std::vector<Option> light_options() {
    using Text = std::string_view;
    return {
        {"look", "NAME", "standard (default), or classic: the look of the original demo",
         [](Project& project, Text value) {
             project.light.look = parse_choice<Look>(value, {{"standard", Look::standard}, {"classic", Look::classic}});
         }},
        {"light-color", "RRGGBB", "Colour of the light",
         [](Project& project, Text value) { project.light.color = to_linear(parse_color(value)); }},
        {"ambient", "RRGGBB", "Colour of the light that reaches every side",
         [](Project& project, Text value) { project.light.ambient = to_linear(parse_color(value)); }},
        {"highlight", "0..1", "Strength of highlights, on parts that have none of their own",
         [](Project& project, Text value) { project.light.highlight = parse_number(value, 0, 1); }},
        {"tightness", "1..256", "Tightness of those highlights",
         [](Project& project, Text value) { project.light.tightness = parse_number(value, 1, 256); }},
        {"sky", "FILE", "Light by an equirectangular HDR or EXR image",
         [](Project& project, Text value) { project.light.sky = value; }},
    };
}

}  // namespace lambent
