#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "project/game_options.h"
#include "project/gbc_options.h"
#include "project/input_options.h"
#include "project/light_options.h"
#include "project/n64_options.h"
#include "project/sprite_options.h"

namespace lambent {

// What a compile makes.
enum class Target : only::Cases {
    gbc_rom = only::gbc_rom,
    gbdk = only::gbdk,
    rgbds = only::rgbds,
    n64_rom = only::n64_rom,
    libdragon = only::libdragon,
    sheet = only::sheet
};

constexpr bool is_among(Target target, only::Cases cases) { return (static_cast<only::Cases>(target) & cases) != 0; }

// Values as their flags spell them, by name without the dashes. A switch holds "true" or "false".
using Settings = std::map<std::string, std::string, std::less<>>;

struct WholeGame;

// What the flags or a project file ask for.
struct Project {
    std::vector<std::filesystem::path> inputs;
    Target target = Target::gbc_rom;
    std::string title;
    std::string name;  // what an export's files and symbols start with
    InputOptions input;
    LightOptions light;
    GbcOptions gbc;
    SpriteOptions sprite;
    GameOptions game;
    N64Options n64;
    // If the project file lists assets. Its one input is then that file.
    std::shared_ptr<WholeGame> whole_game;
    // Where the settings above came from.
    Settings flags;
    Settings keys;
};

struct OptionGroup {
    std::string_view heading;
    std::vector<Option> options;
    only::Cases targets = only::targets;  // those that the heading implies
};

// Every setting of a Project.
const std::vector<OptionGroup>& project_options();
// The option's help, and where it applies among `targets`.
std::string help_with_scope(const OptionGroup& group, const Option& option, only::Cases targets = only::targets);
// Null if no option has this name.
const Option* find_option(std::string_view name);

}  // namespace lambent
