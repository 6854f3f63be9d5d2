#pragma once

#include "gbc/engines/lamp/update_code.h"

namespace lambent::gbc::lamp {

// Writes the routines that a host calls, and offers them to it. Returns the one for `start`, which runs in any bank.
Routine write_services(Code& code, const Workspace& work, const RoomReaders& readers, const RowRoutines& rows,
                       const WindowCode& window, const UpdateCode& update);

}  // namespace lambent::gbc::lamp
