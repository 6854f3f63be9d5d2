#pragma once

#include <string>

#include "base/artifacts.h"

namespace lambent {

struct PlayPage {
    Bytes html;
    Artifacts beside;  // by their paths from the page's folder; the same for every page
};

// A page that plays a Game Boy ROM, and offers it for download as `rom_name`. `emulator` is EmulatorJS's files by name.
PlayPage make_play_page(const Bytes& rom, const std::string& rom_name, const std::string& title, Artifacts emulator);

}  // namespace lambent
