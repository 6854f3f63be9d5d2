#pragma once

#include <memory>

#include "gbc/build.h"
#include "gbc/hosts/gbstudio/studio_host.h"
#include "gbc/hosts/whole_map.h"
#include "gbstudio/replaced_tiles.h"
#include "import/import_log.h"

namespace lambent::gbstudio {

// A background in one set of palettes, compiled by the lamp engine, with a room for each scene that shows it so.
struct LitBackground {
    // `project` has the image as its one input. Throws an Error if that has too many tiles.
    LitBackground(const Project& project, const Game& game, const Background& background, std::vector<Scene> group,
                  std::string name, const ImportLog& log);

    std::string symbol;
    std::vector<Scene> scenes;
    std::optional<unsigned> art;  // see art_checksum
    int shared_tiles = 0;         // the most that a screen of it takes from each VRAM bank, with no lamp
    ReplacedTiles replaced;
    std::vector<std::vector<gbc::MapCell>> animations;  // the cell of each frame
    int radius = 0;                                     // the largest
    Rgb8 night, lamp_color;
    gbc::studio::StudioHost::Source source;
    std::shared_ptr<const gbc::Rom> pictures;  // it has no bytes
};

}  // namespace lambent::gbstudio
