#pragma once

#include "gbc/engines/lamp/room_records.h"

namespace lambent::gbc::lamp {

// Does on the console what cast_shadows does, for the lamp in column B and row C of the room, into the shadows at DE.
// Leaves one of LampMemory's kinds of shadowing in A.
Routine write_cast_shadows(Code& code, const Workspace& work, const RoomReaders& readers);

}  // namespace lambent::gbc::lamp
