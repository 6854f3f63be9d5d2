#pragma once

#include "gbc/engine.h"
#include "gbc/engines/hicolor/line_plan.h"
#include "gbc/engines/hicolor/slices.h"

namespace lambent::gbc {

// The most cycles that the code around the planned parts takes. write_raster checks them.
namespace raster_bounds {
constexpr int far_jump_cycles = 116;
constexpr int draw_entry_cycles = 240;
constexpr int draw_exit_cycles = 96;
constexpr int present_own_cycles = 920;
constexpr int part_end_cycles = 92;
constexpr int finish_cycles = 512;
constexpr int view_present_cycles = 100;
}  // namespace raster_bounds

// A view's code is cut in two, so that the halves pack well into ROM banks.
inline bool changes_section(std::size_t write, std::size_t writes) { return write == writes / 2 && writes > 40; }

// What time a frame leaves for loading views and for lighting.
class RasterTiming {
public:
    RasterTiming(const Slicer& slicer, const RasterOverhead& overhead);

    const RasterOverhead& overhead() const { return overhead_; }
    // How long a stream is worth having, given a plan that has none.
    int stream_blocks(const Placement& placement, const LinePlan& plain) const;
    // For copies, in each VBlank.
    int loading_cycles(const LinePlan& plan) const;
    int first_slice_start(const LinePlan& plan) const { return present_end(plan) + entering_cycles_; }
    // Before each of the plan's writes, and after the last.
    std::vector<Gap> gaps(const LinePlan& plan) const;

private:
    int present_end(const LinePlan& plan) const;

    RasterOverhead overhead_;
    int entering_cycles_;
};

}  // namespace lambent::gbc
