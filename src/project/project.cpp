#include "project/project.h"

namespace lambent {

std::vector<OptionGroup> project_options() {
    const Option title{"title", "TEXT", "Title in the ROM's header (default: the output's name)",
                       [](Project& project, std::string_view value) { project.title = value; }};
    return {{"ROM", {title}},
            {"Input", input_options()},
            {"Light", light_options()},
            {"Game Boy Color", gbc_options()},
            {"Game Boy Color, in a game", game_options()},
            {"Nintendo 64", n64_options()}};
}

}  // namespace lambent
