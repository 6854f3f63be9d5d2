#include "project/project.h"

namespace lambent {

const std::vector<OptionGroup>& project_options() {
    static const Option title{"title",
                              "TEXT",
                              "Title in the ROM's header (default: the output's name)",
                              {only::roms},
                              [](Project& project, std::string_view value) { project.title = value; }};
    static const std::vector<OptionGroup> groups{{"ROM", {title}},
                                                 {"Input", input_options()},
                                                 {"Models", model_options()},
                                                 {"Light", light_options()},
                                                 {"Game Boy Color", gbc_options(), only::gbc},
                                                 {"Game Boy Color, sprites", sprite_options(), only::gbc},
                                                 {"Game Boy Color, in a game", game_options(), only::gbc_exports},
                                                 {"Nintendo 64", n64_options(), only::n64}};
    return groups;
}

std::string help_with_scope(const OptionGroup& group, const Option& option, only::Cases targets) {
    const std::string scope = option.scope.describe(targets & group.targets);
    return std::string(option.help) + (scope.empty() ? "" : " [" + scope + "]");
}

const Option* find_option(std::string_view name) {
    for (const OptionGroup& group : project_options()) {
        for (const Option& option : group.options) {
            if (option.name == name) return &option;
        }
    }
    return nullptr;
}

}  // namespace lambent
