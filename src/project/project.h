#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/game_options.h"
#include "project/gbc_options.h"
#include "project/input_options.h"
#include "project/light_options.h"
#include "project/n64_options.h"

namespace lambent {

// What the flags or a project file ask for.
struct Project {
    std::vector<std::filesystem::path> inputs;
    std::string title;  // empty for the output file's name
    InputOptions input;
    LightOptions light;
    GbcOptions gbc;
    GameOptions game;
    N64Options n64;
};

struct OptionGroup {
    std::string_view heading;
    std::vector<Option> options;
};

// Every setting of a Project.
std::vector<OptionGroup> project_options();

}  // namespace lambent
