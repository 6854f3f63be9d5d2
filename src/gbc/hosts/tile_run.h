#pragma once

#include <cstdint>
#include <span>

#include "gbc/hosts/banking.h"

namespace lambent::gbc {

// From here on, sprites and both kinds of background addressing mean the same tiles.
constexpr int first_common_tile = 128;
constexpr int tile_numbers = 256;

// Tiles with numbers in a row, in one bank of VRAM.
struct TileRun {
    int bank = 0;
    int first = 0;
    int count = 0;
    bool low_tiles = false;  // as in lcdc::low_tiles

    int address(int slot) const;
    // The slot at which the addresses jump, or `count` if they do not.
    int seam() const;
    // Copies the first `blocks` tiles in VBlank, through A.
    void write_copy(Code& code, Value source, int blocks) const;
    // The same, if its VRAM bank is selected already.
    void write_dma(Code& code, Value source, int blocks) const;
};

// How a map's cell or a sprite names its tile and its palette.
struct TileReference {
    std::uint8_t number = 0;
    std::uint8_t attributes = 0;
};

// The tile is counted through the runs. The palette is the hardware's.
TileReference refer_to(std::span<const TileRun> runs, int tile, int palette);

// Puts the tiles in ROM, and writes their copy to the runs. The LCD must be off.
void write_load_tiles(Code& code, const Banking& banks, std::span<const TileRun> runs,
                      std::span<const std::uint8_t> tiles);

}  // namespace lambent::gbc
