// Lays the light of every lamp on a run of cells.
#pragma once

#include <functional>

#include "gbc/engines/lamp/room_records.h"

namespace lambent::gbc::lamp {

// For each distance of a cell from the lamp's column, 0 to 8, a word for each distance from its row. That points to the
// distance and angle of the cell and of each after it, as far as light reaches.
struct PolarTables {
    Label first;
    int size = 0;  // of each
};
// The section must start a page.
PolarTables write_polar_tables(Code& code, const LampMap& map);

// What `write_entrance` writes falls into the code that works out the run's light, draws it and returns.
void write_light_code(Code& code, const Workspace& work, const RoomReaders& readers,
                      const std::function<void()>& write_entrance);

}  // namespace lambent::gbc::lamp
