#pragma once

#include "gbc/hosts/game/game_host.h"

namespace lambent::gbc {

// A Screen that has some of a game's tiles, and the cells of its map that any view covers. A picture that fits VBlank
// is copied in place. A larger one goes to a second set of tiles, and shows when the cells are rewritten.
// Throws an Error if the game leaves too few tiles.
std::unique_ptr<Screen> make_patch_screen(const GameHost& host, const Layout& layout, const TileSource& tiles,
                                          int palettes);

}  // namespace lambent::gbc
