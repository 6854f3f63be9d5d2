#include "gbc/engines/hicolor/raster_timing.h"

#include <algorithm>

namespace lambent::gbc {
namespace {

using namespace raster_bounds;

constexpr int shortest_slice = 200;
// `halt` must come this long before the HBlank that it waits for.
constexpr int halt_lead = 12;

// A stream takes its time from the lighting: about one lit colour for every four blocks. So it only goes as far as
// 29.9 views a second, and is no longer than a full screen needs for 19.9.
constexpr int fewest_load_frames = 2, longest_stream = 60;
// A copy in HBlank has no time to set the ninth bit of a ROM bank, which so many views never need.
constexpr int most_streamed_views = 128;
// About what goes on pointing the DMA.
constexpr int aiming_each_vblank = 500;

}  // namespace

RasterTiming::RasterTiming(const Slicer& slicer, const RasterOverhead& overhead) : overhead_(overhead) {
    Program scratch;
    Code code(scratch, Region::rom0);
    slicer.write_enter(code);
    entering_cycles_ = overhead.between + draw_entry_cycles + code.cycles();
}

// Loading views takes all of VBlank, unless the first writes come so soon that it must leave time for what follows it.
int RasterTiming::present_end(const LinePlan& plan) const {
    const int first_line = plan.writes().empty() ? screen_height : plan.writes()[0].line;
    return std::min(vblank_cycles,
                    line_start(first_line) + hblank_start - halt_lead - shortest_slice - entering_cycles_);
}

std::vector<Gap> RasterTiming::gaps(const LinePlan& plan) const {
    std::vector<Gap> gaps;
    int from = first_slice_start(plan);
    int last_line = -2;
    const auto& writes = plan.writes();
    for (std::size_t i = 0; i < writes.size(); ++i) {
        const auto [line, palettes, blocks] = writes[i];
        const bool next_line = line == last_line + 1;
        // A poll sees the line up to one round late. Only the last line of the help shortens the gap after it.
        const int lost =
            (next_line ? 0 : 32) +
            (last_line >= 0 && may_show_help(last_line) && !(next_line && may_show_help(line)) ? help_delay : 0);
        const int hblank = line_start(line) + hblank_start;
        gaps.push_back({hblank - halt_lead - lost - from, next_line ? std::nullopt : std::optional(line), blocks});
        from = hblank + wake_cycles + copy_cycles(blocks) + palettes * palette_write_cycles +
               (changes_section(i, writes.size()) ? far_jump_cycles : 0);
        last_line = line;
    }
    gaps.push_back({frame_cycles - overhead_.after - draw_exit_cycles - help_delay - from});
    return gaps;
}

int RasterTiming::stream_blocks(const Placement& placement, const LinePlan& plain) const {
    if (placement.views() < 2 || placement.views() > most_streamed_views) return 0;
    int blocks = 0;
    for (int view = 0; view < placement.views(); ++view)
        blocks = std::max(blocks, static_cast<int>(placement.cells(view).size()));
    const int rows = (placement.end_line() + 7) / 8 - placement.first_line() / 8;
    blocks += 2 * rows * map_columns / block_size;
    const int in_vblank = (loading_cycles(plain) - aiming_each_vblank) / block_cycles;
    for (int frames = fewest_load_frames; blocks > frames * in_vblank; ++frames) {
        const int lacking = (blocks + finish_cycles / block_cycles + frames) / frames - in_vblank;
        if (lacking <= longest_stream) return lacking;
    }
    return 0;
}

int RasterTiming::loading_cycles(const LinePlan& plan) const {
    const int preloading = plan.preloads() ? palette_count * palette_write_cycles : 64;
    return present_end(plan) - overhead_.before - present_own_cycles - preloading;
}

}  // namespace lambent::gbc
