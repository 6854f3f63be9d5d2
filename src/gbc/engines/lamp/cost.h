#pragma once

#include "gbc/engines/lamp/lamp_map.h"

namespace lambent::gbc::lamp {

// A model of the cycles in each frame for one lamp that walks a pixel a frame, with the camera on it, and is drawn in
// every other frame. It counts the cells that such a walk in the first room changes.
int model_walk_cycles(const LampMap& map, const std::vector<bool>& is_plain);

}  // namespace lambent::gbc::lamp
