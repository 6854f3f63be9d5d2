#pragma once

#include "gbc/engine.h"
#include "gbc/placement.h"

namespace lambent::gbc {

// Makes a program that boots and lets the player move the engine's object and light.
ClientCycles add_viewer(const Runtime& runtime, const Placement& placement, const EngineCode& engine);

// The same figures before there is an engine, so that one can be given a budget.
ClientCycles viewer_cycles(const Placement& placement, int looks);
RasterClient viewer_as_raster_client(const Placement& placement, int looks);

}  // namespace lambent::gbc
