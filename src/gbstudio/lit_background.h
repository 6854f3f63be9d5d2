#pragma once

#include <memory>

#include "gbc/build.h"
#include "gbc/hosts/gbstudio/studio_host.h"
#include "gbstudio/game.h"
#include "import/import_log.h"

namespace lambent::gbstudio {

// A background in one set of palettes, compiled by the lamp engine, with a room for each scene that shows it so.
struct LitBackground {
    struct Room {
        Scene scene;
        int shared_tiles = 0;  // the most that a screen of it takes from each VRAM bank, with no lamp
    };

    // `project` has the image as its one input. Throws an Error if that has too many tiles.
    LitBackground(const Project& project, const Background& background, const std::vector<Scene>& scenes,
                  std::string name, const ImportLog& log);

    std::string symbol;
    std::vector<Room> rooms;
    int cells = 0;
    int radius = 0;  // the largest
    Rgb8 night, lamp_color;
    gbc::studio::StudioHost::Source source;
    std::shared_ptr<const gbc::Rom> pictures;  // it has no bytes
};

}  // namespace lambent::gbstudio
