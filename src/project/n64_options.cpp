#include "base/error.h"
#include "project/project.h"

namespace lambent {

std::vector<Option> n64_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"triangles",
         "N",
         "Most triangles to keep (default: what the viewer draws at 30 Hz)",
         {n64},
         [](Project& project, Text value) { project.n64.triangles = parse_integer(value, 4, 20000); }},
        {"texture-bytes",
         "N",
         "Most bytes of texels (default 262144, or 131072 for ci4)",
         {n64},
         [](Project& project, Text value) { project.n64.texture_bytes = parse_integer(value, 1024, 2 << 20); }},
        {"texture-format",
         "NAME",
         "ci4: 16 entries a page; or ci8: up to 256 (default, from 131072 bytes up)",
         {n64 | object | strictly, nullptr, "ci4"},
         [](Project& project, Text value) {
             project.n64.index_bits = parse_choice<int>(value, {{"ci4", 4}, {"ci8", 8}});
         }},
        {"stage",
         "NAME",
         "object, or scene: baked sky and sun (default: scene if textures repeat, or with --sky or --sun)",
         {n64},
         [](Project& project, Text value) {
             project.n64.stage = parse_choice<Stage>(value, {{"object", Stage::object}, {"scene", Stage::scene}});
         }},
        {"rate",
         "HZ",
         "An object's frames a second, which the default budgets follow: 30 (default) or 60",
         {n64 | object, nullptr, "30"},
         [](Project& project, Text value) {
             project.n64.rate = parse_choice<int>(value, {{"30", 30}, {"60", 60}});
         }},
        {"no-self-shadows",
         "",
         "Keep an object from casting shadows on itself",
         {n64 | object,
          [](const Project& project, Cases) -> Text {
              return project.light.look == Look::classic ? "with --look classic"
                     : !project.input.animation.empty()  ? "with --animation"
                                                         : "";
          }},
         [](Project& project, Text value) { project.n64.has_shadows = !parse_switch(value); }},
        {"groups",
         "N",
         "Most palettes for a scene's repeating textures (default 36)",
         {n64 | scene},
         [](Project& project, Text value) { project.n64.groups = parse_integer(value, 1, 256); }},
        {"sun",
         "AZ,EL",
         "A scene's sun, in degrees: round from the front towards the right, and above the horizon",
         {n64 | scene | strictly},
         [](Project& project, Text value) {
             const std::vector<Text> angles = split_list(value);
             if (angles.size() != 2)
                 throw Error("a sun needs two angles", "give its azimuth and elevation, as in -30,40");
             project.n64.sun = {parse_number(angles[0], -360, 360), parse_number(angles[1], 0, 90)};
         }},
        {"saturation",
         "0..4",
         "Saturation of a scene's baked ambient light (default 1)",
         {n64 | scene},
         [](Project& project, Text value) { project.n64.saturation = parse_number(value, 0, 4); }},
        {"lamps",
         "0..4",
         "Moving, coloured point lights (default: a scene's own, or none)",
         {n64},
         [](Project& project, Text value) { project.n64.lamps = parse_integer(value, 0, 4); }},
        {"ipl3",
         "FILE",
         "libdragon's boot code, or a ROM made with it, for consoles and ares; it is remembered. Or none",
         {n64_rom},
         [](Project& project, Text value) { project.n64.ipl3 = value; }},
    };
}

}  // namespace lambent
