#pragma once

#include "gbc/engines/lamp/row_code.h"

namespace lambent::gbc::lamp {

// For each moving lamp, a routine in another bank that takes what the game asks of it. If that changes what it lights,
// the routine sets `area`, which is laid out as LampMemory::box, to the cells that must be lit again.
std::vector<Label> write_take_lamps(const Workspace& work, const RoomReaders& readers, const PolarTables& polar,
                                    Label area);

}  // namespace lambent::gbc::lamp
