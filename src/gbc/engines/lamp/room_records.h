// Rooms in ROM, and the code that reads and changes them.
#pragma once

#include "gbc/engines/lamp/workspace.h"

namespace lambent::gbc::lamp {

// Each is what Workspace::room takes.
std::vector<Label> write_room_records(const Workspace& work);

// These can be called from any bank that has the kernel. They read the run of `count` cells at `row` and `first`.
struct RoomReaders {
    explicit RoomReaders(const Workspace& work);

    Routine read_band;    // from the band whose far pointer is at HL, to DE
    Routine read_cells;   // to Workspace::cells, with the game's changes
    Routine band_of_row;  // moves HL from the first band to that of `row`
    Routine row_offset;   // of the run within its band, in HL. Keeps DE.
};

}  // namespace lambent::gbc::lamp
