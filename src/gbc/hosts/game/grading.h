#pragma once

#include "gbc/assembly.h"

// Grading is the last thing that happens to a game's colours: a fade, and the correction for a Game Boy Advance. Both
// treat the three channels alike, so one table of 32 levels holds them. The library knows where each palette's
// ungraded colours are, so a fade needs no object to be drawn again.
namespace lambent::gbc {

struct Grading {
    // Palettes are numbered 0 to 7 for the background, and 8 to 15 for sprites.
    static constexpr int palettes = 2 * palette_count;
    static constexpr int deepest_fade = 16;
    // A palette's states. A due one goes up at the next lambent_present, and a held one with its object's next picture.
    static constexpr int unused = 0, shown = 1, due = 2, held = 3;

    Label states;   // a byte for each palette
    Label sources;  // a pointer for each
    Label graded;   // the colours of each
    Label is_on;    // if 0, colours need no grading, and `graded` holds only those that are due
    Label any_due;
    Label goes_first;  // follows any_due: 1 unless an object was later for VBlank than the due palettes were
    Label fade, on_advance;
    Label buffer;  // the game's, or null
    Label count;   // goes up with each new table of levels

    Routine colors;   // grades A colours at DE in place, and leaves DE after them
    Routine palette;  // grades palette C, and keeps BC
    Routine upload;   // those that are due, if there is time
    Label refresh;    // makes the table, and grades every palette
};

}  // namespace lambent::gbc
