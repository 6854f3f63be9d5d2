#pragma once

#include "gbc/engines/lamp/color_code.h"
#include "gbc/engines/lamp/lamp_code.h"
#include "gbc/engines/lamp/window_code.h"

namespace lambent::gbc::lamp {

// Decides what to draw next, and stops when the game's time is spent.
struct UpdateCode {
    UpdateCode(Code& code, const Workspace& work, const RowRoutines& rows, const WindowCode& window,
               const ColorCode& colors, const LampRoutines& lamps, Label area);

    Routine update;  // for at most about A lines of the screen. Leaves 0 in A if it had no time to finish.
    Routine redraw;  // the whole window at the camera, with all its lamps
    Routine restart_animations;
};

}  // namespace lambent::gbc::lamp
