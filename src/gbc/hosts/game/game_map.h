#pragma once

#include "gbc/hosts/game/game_host.h"

namespace lambent::gbc {

// Loads the image's first 32x32 cells. The game scrolls, and has all the cells as tables. The host must outlive it.
std::unique_ptr<MapDisplay> make_game_map(const GameHost& host, const Grid<TileReference>& cells);

}  // namespace lambent::gbc
