#pragma once

#include "gbc/engines/lamp/light_code.h"

namespace lambent::gbc::lamp {

// These are in another bank.
struct LampRoutines {
    // For each moving lamp, takes what the game asks of it. If that changes what it lights, it sets the area to the
    // cells that must be lit again. If the time runs out among its shadows, it only sets Workspace::casting.
    std::vector<Label> take;
    Label go_on;  // with that lamp
};

// The area is laid out as LampMemory::box.
LampRoutines write_lamp_routines(const Workspace& work, const RoomReaders& readers, const PolarTables& polar,
                                 Label area);

}  // namespace lambent::gbc::lamp
