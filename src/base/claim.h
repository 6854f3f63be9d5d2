#pragma once

#include <string>
#include <vector>

namespace lambent {

// A run of some part of a console that an export takes from the game.
struct Claim {
    enum class Kind {
        tiles,
        cells,           // columns of one row of a tile map
        backdrop_cells,  // the same, but objects may stand on them
        background_palettes,
        sprite_palettes,
        rom_banks,
        work_ram,     // only an amount, from 1 to `last`: the linker places it
        shared_ram,   // bytes of the work RAM that the assets of one project share
        overlay_ram,  // an amount too, of the block that the --overlay exports with this `address` share
    };

    Kind kind = Kind::tiles;
    int first = 0;
    int last = 0;
    // Tiles: their block of 128, at $8000, $8800 or $9000. Cells: the start of their row.
    int address = 0;
    int bank = 0;  // of VRAM, for tiles

    bool operator==(const Claim&) const = default;
    int count() const { return last - first + 1; }
    bool is_of_same_thing(const Claim& other) const {
        return kind == other.kind && address == other.address && bank == other.bank;
    }
    bool collides_with(const Claim& other) const {
        return kind != Kind::work_ram && kind != Kind::overlay_ram && is_of_same_thing(other) && first <= other.last &&
               other.first <= last;
    }
    // For people, such as "background palettes".
    std::string what() const;
};

// For Game Boy tiles with these numbers: one claim, or two if they cross 128. `low_tiles` if 0 to 127 are at $8000.
std::vector<Claim> tile_claims(int bank, int first, int last, bool low_tiles);

}  // namespace lambent
