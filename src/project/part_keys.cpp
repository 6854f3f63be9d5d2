#include "project/part_keys.h"

#include "project/option.h"

namespace lambent {

const std::vector<PartKey>& part_keys() {
    using Text = const std::string&;
    static const std::vector<PartKey> keys{
        {"hidden", "true", "leave it out", [](PartOptions& part, Text v) { part.hidden = parse_switch(v); }},
        {"color", "\"ff8800\"", "replace its colour", [](PartOptions& part, Text v) { part.color = parse_color(v); }},
        {"unlit", "\"ffffff\"", "show this colour whatever the light; true keeps its own",
         [](PartOptions& part, Text v) {
             part.unlit = v != "false";
             if (v != "true" && v != "false") part.color = parse_color(v);
         }},
        {"highlight", "0.5", "strength of its highlight, 0 to 1",
         [](PartOptions& part, Text v) { part.highlight = parse_number(v, 0, 1); }},
        {"tightness", "24", "how small its highlight is, 1 to 256",
         [](PartOptions& part, Text v) { part.tightness = parse_number(v, 1, 256); }},
        {"glow", "0.5", "share of its colour that shows in the dark, 0 to 1",
         [](PartOptions& part, Text v) { part.glow = parse_number(v, 0, 1); }},
        {"show", "\"other.glb\"", "show a second input or project file on it, itself lit",
         [](PartOptions& part, Text v) { part.show = v; }, true},
        {"mask", "\"mask.png\"", "for images: a new part, wherever this image is white",
         [](PartOptions& part, Text v) { part.mask = v; }, true}};
    return keys;
}

}  // namespace lambent
