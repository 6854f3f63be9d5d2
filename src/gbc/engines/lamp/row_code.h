// The routines that work on a run of cells in one row of the window: `row`, `first` and `count` in the workspace.
#pragma once

#include "gbc/engines/lamp/room_records.h"

namespace lambent::gbc::lamp {

struct RowRoutines {
    Routine find_slot;  // of `window_row` and `window_first`, in HL
    // The rest need the first of these. The run must be inside the window.
    Routine begin_run, next_row;
    Routine relight, relight_next;
    Routine reload;           // the room's cells too
    Routine reload_animated;  // only those
};

// The section must also have the polar tables, and the tile directory on a page.
RowRoutines write_row_routines(Code& code, const Workspace& work, const RoomReaders& readers, Label directory);

}  // namespace lambent::gbc::lamp
