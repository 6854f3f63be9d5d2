#include "gbc/engines/hicolor/line_plan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lambent::gbc {
namespace {

// No copy leaves less of an HBlank than three palettes do.
constexpr int least_margin = 32;
// A line's error goes with its pixels, and with about the root of how long its strips last. The sum is least if its
// palettes go with this power of its pixels.
constexpr double palettes_power = 2.0 / 3;
// Strips that last longer than this allows would be stale where the object widens.
constexpr double fewest_mean_palettes = 1;

int time_left(const LinePlan::Write& write) {
    return line_cycles - drawing_cycles - (may_show_help(write.line) ? help_delay : 0) - wake_cycles -
           copy_cycles(write.blocks) - write.palettes * palette_write_cycles;
}

std::vector<double> pixels_by_line(const Placement& placement) {
    std::vector<double> pixels(screen_height);
    for (const Surface& view : placement.subject().views) {
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) pixels[y + placement.top()] += view(x, y).covered();
        }
    }
    return pixels;
}

// `pixels` is of the line after each write.
void share_palettes(std::span<LinePlan::Write> writes, std::span<const double> pixels, const Rhythm& rhythm) {
    const auto wanted = [&](std::size_t i, double scale) {
        return std::clamp(scale * std::pow(pixels[i] + 1, palettes_power),
                          std::max<double>(rhythm.counts.front(), fewest_mean_palettes), 1.0 * rhythm.counts.back());
    };
    double scale = 0;
    for (double step = 2; step > 1e-7; step /= 2) {
        double sum = 0;
        for (std::size_t i = 0; i < writes.size(); ++i) sum += wanted(i, scale + step);
        if (sum <= rhythm.mean * static_cast<double>(writes.size())) scale += step;
    }
    double owed = 0;
    for (std::size_t i = 0; i < writes.size(); ++i) {
        owed += wanted(i, scale);
        const int count = std::ranges::min(rhythm.counts, {}, [&](int one) { return std::abs(one - owed); });
        owed -= count;
        writes[i].palettes = may_show_help(writes[i].line) ? std::min(count, 2) : count;
    }
}

}  // namespace

LinePlan::LinePlan(const Placement& placement, const Rhythm& rhythm, int stream_blocks)
    : preloads_(placement.first_line() < 8), colors_per_line_(palette_colors * rhythm.mean) {
    std::vector<Write> lines(screen_height);
    for (int line = 0; line < screen_height; ++line) lines[line].line = line;
    const std::vector<double> pixels = pixels_by_line(placement);
    // The first strips last a few lines, as all do. At the top of the screen, that leaves all of VBlank for loading.
    const int first = placement.first_line() + 2, count = placement.end_line() - 1 - first;
    if (count > 0) share_palettes(std::span(lines).subspan(first, count), std::span(pixels).subspan(first + 1), rhythm);
    // Above the first row of tiles, only the background shows.
    const int first_tile_line = placement.first_line() / 8 * 8;
    for (int line = first_tile_line - 4; !preloads_ && line < first_tile_line; ++line) lines[line].palettes = 2;
    add_stream(lines, pixels, stream_blocks);

    std::vector<int> counts(screen_height);
    for (const Write& write : lines) {
        if (write.palettes > 0 || write.blocks > 0) writes_.push_back(write);
        if (write.line >= first) counts[write.line] = write.palettes;
    }
    strips_ = Strips(palette_count, counts);
}

// Each copy has a cost of its own, so the lines with most room go first. Those with none give up a palette.
void LinePlan::add_stream(std::span<Write> lines, std::span<const double> pixels, int blocks) {
    std::vector<int> order(screen_height);
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, may_show_help);
    std::ranges::stable_sort(order, {}, [&](int line) { return std::pair(lines[line].palettes, pixels[line]); });
    for (const int line : order) {
        if (stream_blocks_ >= blocks) return;
        Write& write = lines[line];
        write.palettes = std::min(write.palettes, 2);
        while (stream_blocks_ < blocks && time_left({line, write.palettes, write.blocks + 1}) >= least_margin) {
            ++write.blocks;
            ++stream_blocks_;
        }
    }
}

int LinePlan::margin() const {
    int least = line_cycles - drawing_cycles;
    for (const Write& write : writes_) least = std::min(least, time_left(write));
    return least;
}

}  // namespace lambent::gbc
