#pragma once

#include "gbc/engines/lamp/row_code.h"

namespace lambent::gbc::lamp {

// Keeps the window on the camera.
struct WindowCode {
    WindowCode(Code& code, const Workspace& work, const RowRoutines& rows);

    Label scroll;          // for SCX and SCY, once the window is ready for it
    Routine measure_room;  // before the others, for each room
    Routine aim;           // takes the camera, and leaves the window's left and top for it in B and C
    // Aims, and brings the window there, but for a new line that the screen does not show yet. Sets Z if there was
    // nothing to do and no line waits. Otherwise it sets carry if the way is too far for scrolling.
    Routine follow;
    Routine draw_lines;  // those that wait. Sets Z, with 0 in A, if the time runs out.
    Routine place;       // puts the window at B and C, and draws nothing
    Routine reload;      // draws all of it
};

}  // namespace lambent::gbc::lamp
