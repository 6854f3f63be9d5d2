#pragma once

#include "gbc/color/tiled_views.h"
#include "gbc/hicolor/line_plan.h"
#include "gbc/hicolor/shared_entries.h"
#include "gbc/hicolor/slices.h"
#include "gbc/runtime/screen.h"

namespace lambent::gbc {

// The frame of the hicolor engine. In VBlank, part of the next view goes to VRAM. Then each view's own code follows the
// beam: it sleeps until HBlank, writes palettes from the table of lit colours, and calls a slice of the lighting.
class Raster {
public:
    // The arguments must outlive this.
    Raster(const Runtime& runtime, const ColorKernel& kernel, const Slicer& slicer, const RasterClient& client);

    std::vector<Gap> gaps(const LinePlan& plan) const;

    struct Written {
        EngineCode code;
        int worst_load_frames = 0;
        double mean_load_frames = 0;
    };
    Written write(const LinePlan& plan, const TiledViews& tiles, const SharedEntries& shared) const;

private:
    class Writer;

    int present_end(const LinePlan& plan) const;

    const Runtime* runtime_;
    const ColorKernel* kernel_;
    const Slicer* slicer_;
    RasterClient client_;
    int entering_cycles_;
};

// What bank 0 can spare for the slices.
int room_for_slices(const Program& program, int views);

}  // namespace lambent::gbc
