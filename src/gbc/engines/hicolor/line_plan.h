#pragma once

#include <span>
#include <vector>

#include "gbc/engines/shared/color/strips.h"
#include "gbc/placement.h"

namespace lambent::gbc {

// Times are in cycles from the start of VBlank.
constexpr int vblank_cycles = 10 * line_cycles;
constexpr int hblank_start = 160 + drawing_cycles;  // within a line
constexpr int line_start(int y) { return vblank_cycles + y * line_cycles; }

// The most that writing one palette takes.
constexpr int palette_write_cycles = palette_colors * 44;
// From the start of HBlank to the instruction after `halt`.
constexpr int wake_cycles = 8;
// What the help line's sprites add to mode 3.
constexpr int help_delay = 112;

// What a copy to VRAM adds to an HBlank.
constexpr int copy_cycles(int blocks) { return blocks > 0 ? 44 + blocks * block_cycles : 0; }

// How many palettes are written after a line.
struct Rhythm {
    double mean;
    std::vector<int> counts;  // those that a line may have, from the fewest
};

// The HBlanks in which palettes are written and tiles are copied, the same for all views.
class LinePlan {
public:
    struct Write {
        int line;
        int palettes;
        int blocks = 0;  // copied before the palettes
    };

    // Lines with more of the object get more palettes. The HBlanks copy `stream_blocks` in all, if they have the room.
    LinePlan(const Placement& placement, const Rhythm& rhythm, int stream_blocks);

    // Whether the first eight strips are written in VBlank. If there is room, they take the first four Writes instead.
    bool preloads() const { return preloads_; }
    const std::vector<Write>& writes() const { return writes_; }
    const Strips& strips() const { return strips_; }
    double colors_per_line() const { return colors_per_line_; }
    // The stream is one run of the next view's tiles, which the HBlanks of a frame copy piece by piece.
    int stream_blocks() const { return stream_blocks_; }

    // The least time between the last write of an HBlank and the next mode 3.
    int margin() const;

private:
    void add_stream(std::span<Write> lines, std::span<const double> pixels, int blocks);

    bool preloads_;
    int stream_blocks_ = 0;
    std::vector<Write> writes_;
    Strips strips_{palette_count};
    double colors_per_line_;
};

// The help line is at the top or the bottom.
constexpr bool may_show_help(int line) { return line < 8 || line >= screen_height - 8; }

}  // namespace lambent::gbc
