// The lamp engine: pools of light, with relief and shadows, on a scrolling map. pool.h has the idea, and workspace.h
// the console's side of it.
#pragma once

#include "gbc/engine.h"
#include "gbc/engines/lamp/lamp_map.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

// The host is offered the engine's routines. Its `draw` and `present` are only for the colours.
BuiltEngine add_lamp_engine(const Host& host, const lamp::LampMap& map);

}  // namespace lambent::gbc
