#include "base/error.h"
#include "project/project.h"

namespace lambent {
namespace {

std::string_view by_sprite_colors(const Project& project, only::Cases /*use*/) {
    return project.sprite.colors.empty() ? "" : "with --sprite-colors, which gives three for each layer";
}

}  // namespace

std::vector<Option> sprite_options() {
    using namespace only;
    using Text = std::string_view;
    return {
        {"copies",
         "1..16",
         "How many of it can show at once, each with its own frame, flip and light (default 1)",
         {gbc_exports | sprite, nullptr, "1"},
         [](Project& project, Text value) { project.sprite.copies = parse_integer(value, 1, 16); }},
        {"layers",
         "1..4",
         "Sprites on top of each other, for three colours each (default: what its colours need)",
         {gbc | sprite, by_sprite_colors},
         [](Project& project, Text value) { project.sprite.layers = parse_integer(value, 1, 4); }},
        {"tall-sprites",
         "",
         "Use 8x16 sprites, as your game must then do",
         {gbc_exports | sprite},
         [](Project& project, Text value) { project.sprite.tall = parse_switch(value); }},
        {"sprite-colors",
         "RRGGBB,...",
         "Its colours in full light, three for each layer (default: chosen from the art)",
         {gbc | sprite},
         [](Project& project, Text value) {
             project.sprite.colors = parse_colors(value);
             const std::size_t count = project.sprite.colors.size();
             if (count % 3 != 0 || count > 12)
                 throw Error("these are not 3, 6, 9 or 12 colours", "give three for each layer");
         }},
    };
}

}  // namespace lambent
