#pragma once

#include "gbc/engines/palette/layer.h"
#include "gbc/hosts/game/game_host.h"

// The palette engine's maps and sprites, in a game. The host and the scene must outlive them.
namespace lambent::gbc {

// Loads its tiles and its first 32x32 cells. The game scrolls, and has the rest of the cells as tables.
std::unique_ptr<PaletteLayer> make_game_map(const GameHost& host, const ColorScene& scene);

// The game owns OAM, so each sprite keeps its place, tile and palette in every view.
std::unique_ptr<PaletteLayer> make_game_sprites(const GameHost& host, const ColorScene& scene);

}  // namespace lambent::gbc
