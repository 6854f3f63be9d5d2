#include "gbc/engines/hicolor/line_plan.h"

#include <algorithm>
#include <numeric>

namespace lambent::gbc {

LinePlan::LinePlan(const Placement& placement, std::span<const int> rhythm)
    : preloads_(placement.first_line() < 8),
      colors_per_line_(palette_colors * std::reduce(rhythm.begin(), rhythm.end(), 0.0) / std::ssize(rhythm)) {
    // Above the first row of tiles, only the background shows.
    const int first_tile_line = placement.first_line() / 8 * 8;
    for (int line = first_tile_line - 4; !preloads_ && line < first_tile_line; ++line) writes_.push_back({line, 2});

    std::vector<int> counts(screen_height);
    // The first strips last a few lines, as all do. At the top of the screen, that leaves all of VBlank for loading.
    for (int line = placement.first_line() + 2; line < placement.end_line() - 1; ++line) {
        counts[line] = std::min(rhythm[line % rhythm.size()], may_show_help(line) ? 2 : palette_count);
        if (counts[line] > 0) writes_.push_back({line, counts[line]});
    }
    strips_ = Strips(palette_count, counts);
}

int LinePlan::margin() const {
    int least = line_cycles - drawing_cycles;
    for (const auto [line, palettes] : writes_) {
        const int window = line_cycles - drawing_cycles - (may_show_help(line) ? help_delay : 0);
        least = std::min(least, window - wake_cycles - palettes * palette_write_cycles);
    }
    return least;
}

}  // namespace lambent::gbc
