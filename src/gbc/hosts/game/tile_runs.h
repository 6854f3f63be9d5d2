#pragma once

#include <vector>

#include "base/claim.h"
#include "gbc/assembly.h"
#include "project/game_options.h"

namespace lambent::gbc {

// Tiles with numbers in a row, in one bank of VRAM.
struct TileRun {
    int bank = 0;
    int first = 0;
    int count = 0;
    bool low_tiles = false;  // as in GameOptions

    int address(int slot) const;
    // The slot at which the addresses jump, or `count` if they do not.
    int seam() const;
    std::vector<Claim> claims() const;
    // Copies the first `blocks` tiles in VBlank, through A.
    void write_copy(Code& code, Value source, int blocks) const;
};

// Each of these throws an Error if the game leaves too few tiles.
TileRun assign_tiles(const GameOptions& game, int count);
TileRun assign_sprite_tiles(const GameOptions& game, int count);
// Two runs of this many: one after the other, or else with the same numbers in both banks.
std::vector<TileRun> assign_tiles_twice(const GameOptions& game, int count);
// One run, or else two in both banks.
std::vector<TileRun> assign_many_tiles(const GameOptions& game, int count);

}  // namespace lambent::gbc
