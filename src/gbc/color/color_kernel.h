#pragma once

#include "gbc/color/light_tables.h"
#include "gbc/runtime/runtime.h"

namespace lambent::gbc {

// Writes the code that lights a list of entries. For a picture: write_prepare, then for each light write_steps and
// write_walk over its whole tour, then write_entry for each entry.
class ColorKernel {
public:
    // The runtime and the tables must outlive this. Up to 32 entries get high RAM for their values.
    ColorKernel(const Runtime& runtime, const LightTables& tables, int most_entries);

    const LightTables& tables() const { return *tables_; }

    // Loads the looks into their banks of work RAM.
    void write_start(Code& code) const;
    // Selects the pose's look, and finds what highlights and the environment need.
    void write_prepare(Code& code) const;
    // Leaves a light's lattice steps in the registers.
    void write_steps(Code& code, int light) const;

    // The entries that need lighting, in the order in which to walk to them.
    static std::vector<int> tour(std::span<const ColorEntry> entries);
    // With the steps in the registers, stores the value of each entry on a part of the tour.
    void write_walk(Code& code, int light, std::span<const ColorEntry> entries, std::span<const int> part) const;

    // The pages that D and H are on, if they are known.
    struct Pages {
        int d = -1, h = -1;
    };
    // Leaves the entry's colour in BC.
    void write_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const;

private:
    void write_load_index(Code& code, const ColorEntry& entry, int index, int light) const;
    void write_plain_entry(Code& code, const ColorEntry& entry, int index, Pages& pages) const;
    void write_rich_entry(Code& code, const ColorEntry& entry, int index) const;
    void write_highlight(Code& code, const ColorEntry& entry) const;

    const Runtime* runtime_;
    const LightTables* tables_;
    LatticeWalker walker_;
    int most_entries_;
    Label values_;
    Label half_vector_;  // or the environment's turn
    Label sums_;
    std::vector<Label> gloss_tables_;
};

}  // namespace lambent::gbc
