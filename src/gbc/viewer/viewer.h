#pragma once

#include "gbc/engine.h"
#include "gbc/placement.h"

namespace lambent::gbc {

// What the viewer adds to an engine's cycles.
struct ViewerCycles {
    int each_frame = 0;
    int each_picture = 0;  // besides the engine's `draw` and `present`

    // The frames that a picture takes, and all the cycles at work in them.
    int frames(int engine_cycles) const;
    int total(int engine_cycles) const { return engine_cycles + each_picture + frames(engine_cycles) * each_frame; }
};

// Makes a program that boots and lets the player move the engine's object and light.
ViewerCycles add_viewer(const Runtime& runtime, const Placement& placement, const EngineCode& engine);

// The same figures before there is an engine, so that one can be given a budget.
ViewerCycles viewer_cycles(const Placement& placement, int looks);
RasterClient viewer_as_raster_client(const Placement& placement, int looks);

}  // namespace lambent::gbc
