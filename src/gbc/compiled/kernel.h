#pragma once

#include "gbc/compiled/span_tables.h"
#include "gbc/shades/canvas.h"

namespace lambent::gbc {

// The tables and RAM that all views' code shares.
struct Kernel {
    Kernel(const Runtime& shared, const SpanTables& tables, int dither_phases);

    const Runtime* runtime;
    LatticeWalker walker;
    int phases;
    int flat_page;
    const CurveTables* curves;
    Label spans, page_of_slope, nibbles, curve_pages;
    // Lit centres and slopes. The most used ones are in high RAM, which is quicker.
    static constexpr int quick_slots = 120;
    Label quick_values, other_values;
    // Lit run entries: a page for each phase.
    Label runs;
};

// Writes a view's code: light the entries that it uses, then make its rows from them.
Routine write_compiled_view(Canvas::View view, const Kernel& kernel, const std::vector<ShadeRow>& rows,
                            const ViewCoding& coding);

}  // namespace lambent::gbc
