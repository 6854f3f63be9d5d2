#pragma once

#include "gbc/engines/hicolor/raster_timing.h"
#include "gbc/engines/hicolor/shared_entries.h"
#include "gbc/engines/shared/color/tiled_views.h"
#include "gbc/hosts/host.h"

namespace lambent::gbc {

struct WrittenRaster {
    EngineCode code;
    int worst_load_frames = 0;
    double mean_load_frames = 0;
};

// The frame of the hicolor engine. In VBlank, part of the next view goes to VRAM. Then each view's own code follows the
// beam: it sleeps until HBlank, writes palettes from the table of lit colours, and calls a slice of the lighting.
WrittenRaster write_raster(const Host& host, const WholeFrame& frame, const Slicer& slicer, const RasterTiming& timing,
                           const LinePlan& plan, const TiledViews& tiles, const SharedEntries& shared);

// What bank 0 can spare for the slices.
int room_for_slices(const Program& program, int views);

}  // namespace lambent::gbc
