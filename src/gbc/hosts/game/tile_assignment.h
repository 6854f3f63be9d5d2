#pragma once

#include <vector>

#include "base/claim.h"
#include "gbc/hosts/tile_run.h"
#include "project/game_options.h"

namespace lambent::gbc {

std::vector<Claim> claims_of(const TileRun& run);

// Unless the game gives a first tile, these take the highest that are not taken, in bank 1 if they can.
// Each throws an Error if the game leaves too few tiles.
TileRun assign_tiles(const GameOptions& game, int count);
// For sprites. An even count starts at an even tile, if it is free to.
TileRun assign_low_tiles(const GameOptions& game, int count);
// Two runs of this many: one after the other, or else with the same numbers in both banks.
std::vector<TileRun> assign_tiles_twice(const GameOptions& game, int count);
// One run, or else as many as it takes.
std::vector<TileRun> assign_many_tiles(const GameOptions& game, int count);

// Unless the game gives palettes, gives it the longest run of them that is not taken, up to `usual` or the count that
// it asks for. Throws an Error if none is free.
void assign_palettes(GameOptions& game, Claim::Kind kind, int usual);

}  // namespace lambent::gbc
