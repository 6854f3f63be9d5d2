#pragma once

#include "gbc/hosts/game/game_host.h"

namespace lambent::gbc {

// Reserves two bytes for each of these cells of a game's map, its tile and its attributes, and gives the footprint the
// routines that save and restore them. Both work with the LCD on, and leave interrupts alone. A cell that no longer
// shows these tiles and palettes is not restored.
Label keep_covered_cells(const GameHost& host, std::span<const int> addresses, std::span<const TileRun> tiles);

}  // namespace lambent::gbc
