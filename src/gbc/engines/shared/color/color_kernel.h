#pragma once

#include <functional>

#include "gbc/engines/shared/color/light_tables.h"
#include "gbc/hosts/pacer.h"

namespace lambent::gbc {

// Writes the code that lights a list of entries. For a picture: write_prepare, then for each light write_steps and
// write_walk over its whole tour, then write_entry for each entry.
class ColorKernel {
public:
    // The host and the tables must outlive this.
    ColorKernel(const Host& host, const LightTables& tables, int most_entries);

    const LightTables& tables() const { return *tables_; }

    // Loads the presets into their banks of work RAM. A single preset stays in ROM.
    void write_start(Code& code) const;
    // Selects the pose's preset, and finds what highlights and the environment need.
    void write_prepare(Code& code) const;
    // Leaves a light's lattice steps in the registers.
    void write_steps(Code& code, int light) const;

    // The entries that need lighting, in the order in which to walk to them.
    static std::vector<int> tour(std::span<const ColorEntry> entries);
    // With the steps in the registers, stores the value of each entry on a part of the tour.
    void write_walk(Code& code, int light, std::span<const ColorEntry> entries, std::span<const int> part) const;

    // The page of light that D is on and the page of output that H is on, if they are known.
    struct Pages {
        int d = -1, h = -1;
    };
    // Leaves the entry's colour in BC.
    void write_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const;

    // All of that in one go: pushes the colours, from the last to the first. `point_sp` moves SP to their end.
    void write_lighting(Code& code, std::span<const ColorEntry> entries, const std::function<void()>& point_sp) const;
    // Its two halves, before and after `point_sp`.
    void write_values(Code& code, std::span<const ColorEntry> entries, Pacer& pacer) const;
    void write_colors(Code& code, std::span<const ColorEntry> entries, Pacer& pacer) const;

    // Leaves in A where the entry's light is, within its pages: the value of N.L, unless there is an environment.
    void write_load_index(Code& code, const ColorEntry& entry, int index, int light) const;
    // Leaves the darknesses from those pages in C, D and E.
    void write_first_light(Code& code, const ColorEntry& entry, int index) const;
    // Leaves its darkness in A and B.
    void write_highlight(Code& code, const ColorEntry& entry) const;

    // For routines that many entries share. The first puts in DE and HL what the second needs to do the same.
    void write_highlight_to_registers(Code& code, const ColorEntry& entry) const;
    void write_highlight_from_registers(Code& code) const;
    // Leaves in BC the colour for one light's value in L, the albedo in C, D and E, and any highlight in B.
    void write_color_from_registers(Code& code, bool shines) const;

private:
    void write_gaussian(Code& code, auto subtract_place, auto peak) const;
    void write_output(Code& code) const;
    std::array<std::pair<int, Bytes>, 2> pages_of_preset(int preset) const;
    void write_plain_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const;
    void write_rich_entry(Code& code, const ColorEntry& entry, int index) const;

    const Host* host_;
    const LightTables* tables_;
    LatticeWalker walker_;
    int most_entries_;
    Variable half_vector_;  // or the environment's turn
    Variable values_;
    Value light_pages_, output_pages_;
    Label sums_;
    std::vector<Label> gloss_tables_;
};

}  // namespace lambent::gbc
