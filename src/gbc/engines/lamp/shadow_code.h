#pragma once

#include "gbc/engines/lamp/room_records.h"

namespace lambent::gbc::lamp {

// These do on the console what cast_shadows does, a few rows at a time.
struct ShadowRoutines {
    Label cell;  // the lamp's column and row in the room
    Routine begin;
    // Works until the clock runs out, and then leaves 0 in A. Once it has finished, it leaves one of LampMemory's kinds
    // of shadowing there instead, and any shadows at DE.
    Routine go_on;
};

ShadowRoutines write_shadow_routines(Code& code, const Workspace& work, const RoomReaders& readers);

}  // namespace lambent::gbc::lamp
