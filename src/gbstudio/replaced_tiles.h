// GB Studio's Replace Tile writes pixels over the tile that a cell shows, and a lit scene has no such tile. So the
// plugin points it at a spare one, a mailbox, and sees by a checksum which pixels have come. Each tile of the lit map
// that may be replaced is an animation, whose cell the plugin then sets.
#pragma once

#include "base/tile_map.h"
#include "gbstudio/art.h"
#include "import/import_log.h"
#include "project/project.h"

namespace lambent::gbstudio {

struct ReplacedTiles {
    // When these pixels come, this animation shows this frame.
    struct Rule {
        int mailbox = 0;
        unsigned checksum = 0;
        int animation = 0, frame = 0;
    };

    ReplacedTiles() = default;
    // Adds the animations to the map, whose rooms are the scenes. The first frame of each is the tile as it was drawn.
    ReplacedTiles(TileMap& map, const Shades& shades, const Background& background, const std::vector<Scene>& scenes,
                  const Game& game, const Project& project, const ImportLog& log);

    int mailboxes = 0;
    Grid<std::uint8_t> mailbox_of_cell;  // from 1; 0 for none
    int empty_mark = 0;                  // a first byte that no replacement has
    std::vector<Rule> rules;
};

}  // namespace lambent::gbstudio
