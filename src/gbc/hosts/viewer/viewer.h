#pragma once

#include "gbc/engine.h"
#include "gbc/placement.h"

namespace lambent::gbc {

// Makes a program that boots and lets the player move the engine's object and light.
HostCycles add_viewer(const Host& host, const Placement& placement, const EngineCode& engine);

// The same figures before there is an engine, so that one can be given a budget.
HostCycles viewer_cycles(const Placement& placement, int presets);
RasterOverhead viewer_raster_overhead(const Placement& placement, int presets);

}  // namespace lambent::gbc
