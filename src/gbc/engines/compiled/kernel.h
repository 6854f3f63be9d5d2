#pragma once

#include "gbc/engines/compiled/span_tables.h"
#include "gbc/engines/shared/shades/canvas.h"

namespace lambent::gbc {

// The tables and RAM that all views' code shares.
struct Kernel {
    Kernel(const Host& shared, const SpanTables& tables, int dither_phases);

    const Host* host;
    LatticeWalker walker;
    int phases;
    int flat_page;
    const CurveTables* curves;
    Label spans, page_of_slope, nibbles, curve_pages;
    // Lit centres and slopes. The most used ones are in high RAM, which is quicker.
    int quick_slots;
    Label quick_values, other_values;
    // Lit run entries: a page for each phase.
    Label runs;

    Variable value(int slot) const {
        return slot < quick_slots ? Variable{quick_values + slot, true} : Variable{other_values + (slot - quick_slots)};
    }
    // Gives those labels the RAM that these views need.
    void reserve_for(std::span<const ViewCoding> codings) const;
};

// Writes a view's code: light the entries that it uses, then make its rows from them.
Routine write_compiled_view(Canvas::View view, const Kernel& kernel, const std::vector<ShadeRow>& rows,
                            const ViewCoding& coding);

}  // namespace lambent::gbc
