// An object in a GB Studio game is an ordinary export, whose library runs from the cartridge's RAM.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "base/artifacts.h"
#include "project/game_options.h"

namespace lambent::gbc {
class ExportProgram;
}

namespace lambent::gbc::studio {

// All but its tiles, its palettes and its place.
GameOptions object_options();

// Its symbols are the export's, followed by _init and by _library, which is the code to copy to RAM.
struct ObjectSource {
    // The library's routines that the plugin calls, in the order of lambent_object_t.
    static constexpr std::array<std::string_view, 9> routines{
        "reset", "set_advance", "use_buffer", "start", "set_view", "set_light", "work", "present", "erase"};

    ObjectSource() = default;
    // The export must have object_options.
    explicit ObjectSource(ExportProgram& exported);

    Artifacts files;
    int library_size = 0;
    // Addresses. The state is 1 while a picture waits for VBlank.
    int library = 0, record = 0, state = 0;
    std::vector<int> routine_addresses;
};

}  // namespace lambent::gbc::studio
