#pragma once

#include <vector>

#include "base/claim.h"
#include "gbc/hosts/tile_run.h"
#include "project/game_options.h"

namespace lambent::gbc {

std::vector<Claim> claims_of(const TileRun& run);

// Each of these throws an Error if the game leaves too few tiles.
TileRun assign_tiles(const GameOptions& game, int count);
// For sprites.
TileRun assign_low_tiles(const GameOptions& game, int count);
// Two runs of this many: one after the other, or else with the same numbers in both banks.
std::vector<TileRun> assign_tiles_twice(const GameOptions& game, int count);
// One run, or else two in both banks.
std::vector<TileRun> assign_many_tiles(const GameOptions& game, int count);

}  // namespace lambent::gbc
