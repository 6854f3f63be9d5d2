#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// Follows the pose's scroll, and copies a screenful of cells whenever that passes a row or a column of the ROM's.
// The host must outlive it.
std::unique_ptr<MapDisplay> make_scrolling_map(const Host& host, Grid<TileReference> cells);

}  // namespace lambent::gbc
