#include "project/project.h"

namespace lambent {

std::vector<Option> n64_options() {
    using Text = std::string_view;
    return {
        {"triangles", "N", "Most triangles to keep (default: what the viewer draws at 30 Hz)",
         [](Project& project, Text value) { project.n64.triangles = parse_integer(value, 4, 20000); }},
        {"texture-bytes", "N", "Most bytes of texels (default 262144, or 131072 for ci4)",
         [](Project& project, Text value) { project.n64.texture_bytes = parse_integer(value, 1024, 2 << 20); }},
        {"texture-format", "NAME", "ci4: 16 entries a page; or ci8: up to 256 (default, from 131072 bytes up)",
         [](Project& project, Text value) {
             project.n64.index_bits = parse_choice<int>(value, {{"ci4", 4}, {"ci8", 8}});
         }},
        {"lamps", "0..4", "Coloured point lights that circle the model",
         [](Project& project, Text value) { project.n64.lamps = parse_integer(value, 0, 4); }},
        {"ipl3", "FILE", "libdragon's boot code, for a ROM that runs on consoles; or none, for emulators only",
         [](Project& project, Text value) { project.n64.ipl3 = value; }},
    };
}

}  // namespace lambent
