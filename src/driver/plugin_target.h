// A GB Studio plugin. It is a GBDK-2020 export that also reads the game which it is for.
#pragma once

#include "driver/compile.h"

namespace lambent {

inline const std::string plugin_export_name = "plugin";

// The game's folder. Throws a UsageError unless the plugin's is within one called "plugins".
std::filesystem::path game_of_plugin(const std::filesystem::path& plugin);

// The project's inputs are backgrounds and sprites of the game, and models. Every scene that shows one of the
// backgrounds can be lit.
Compilation compile_plugin(const Project& project, const std::filesystem::path& game, Files& files,
                           const Progress& progress = ignore_progress);

}  // namespace lambent
