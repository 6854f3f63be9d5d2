// GB Studio keeps tiles 192 to 255 of both VRAM banks for its text, so there are at most 384 for the cells of a window.
// Odd slots take theirs from one bank and even slots from the other, which keeps every number within a byte.
#pragma once

#include "gbc/assembly.h"

namespace lambent::gbc::studio {

class TilePools {
public:
    // Tile 0 stands for none. The plugin keeps its lamps small enough that the pools run dry only for a moment.
    static constexpr int first_sprite_tile = 128, end_tile = 192;

    struct Needs {
        int kept_tiles = 0;         // from 1 on, which the plugin keeps for itself
        bool has_priority = false;  // so some cells are in front of sprites
    };

    TilePools(Program& program, const Needs& needs);

    Label key;

    // With its RAM clear. Sprites have the tiles from 128 up to A, which is from 128 to 192.
    void write_start(Code& code) const;
    // See TileSharer.
    void write_note_cell(Code& code) const;
    Routine write_show_cell(Code& code) const;

private:
    void write_point_at_priority(Code& code) const;
    void write_point_at_users(Code& code) const;
    void write_release(Code& code, Label keep) const;
    void write_look_up(Code& code, Label found) const;

    Needs needs_;
    Label tile_of_slot_, pools_;
};

}  // namespace lambent::gbc::studio
