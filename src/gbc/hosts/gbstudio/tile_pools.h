// GB Studio keeps tiles 192 to 255 of both VRAM banks for its text, so there are at most 384 for the cells of a window.
// Odd slots take theirs from one bank and even slots from the other, which keeps every number within a byte.
#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc::studio {

class TilePools {
public:
    // Tile 0 stands for none. The plugin keeps its lamps small enough that there is always another.
    static constexpr int first_tile = 1, first_sprite_tile = 128, end_tile = 192;

    explicit TilePools(Program& program);

    Label key;

    // With its RAM clear. Sprites have the tiles from 128 up to A, which is from 128 to 192.
    void write_start(Code& code) const;
    // See TileSharer.
    Routine write_show_cell(Code& code) const;

private:
    void write_point_at_users(Code& code) const;
    void write_release(Code& code, Label keep) const;
    void write_look_up(Code& code, Label found) const;

    Label tile_of_slot_, pools_;
};

}  // namespace lambent::gbc::studio
