#include "gbc/compiled/kernel.h"

#include "gbc/compiled/entry_code.h"
#include "gbc/compiled/row_code.h"

namespace lambent::gbc {

Kernel::Kernel(const Runtime& shared, const SpanTables& tables, int dither_phases)
    : runtime(&shared),
      walker(*shared.program),
      phases(dither_phases),
      flat_page(tables.flat_page),
      curves(&tables.curves) {
    Program& program = *shared.program;
    spans = program.add_data("lambent_spans", Region::rom0, tables.spans, 256);
    nibbles = program.add_data("lambent_nibbles", Region::rom0, tables.nibbles, 256);
    curve_pages = program.add_data("lambent_curves", Region::rom0, tables.curves.pages(), 256);
    Code pages(program, Region::rom0, 256);
    page_of_slope = pages.here("lambent_page_of_slope");
    for (const int page : tables.page_of_slope) pages.byte(sm83::high(spans + 256 * page));

    quick_values = program.reserve("lambent_quick_values", Region::hram, quick_slots);
    other_values =
        program.reserve("lambent_values", Region::wram, book_limits[centres] + book_limits[slopes] - quick_slots);
    runs = program.reserve("lambent_runs", Region::wram, 256 * phases, 256);
}

Routine write_compiled_view(Canvas::View view, const Kernel& kernel, const std::vector<ShadeRow>& rows,
                            const ViewCoding& coding) {
    ViewWriter& writer = view.writer();
    const EntrySlots slots(kernel, coding);
    write_entry_lighting(writer, kernel, coding, slots);
    view.begin();
    RowWriter row_writer(kernel, slots);
    for (std::size_t r = 0; r < rows.size(); ++r) {
        if (writer.make_room()) row_writer.forget_registers();
        row_writer.write(writer.code(), rows[r], coding.rows[r]);
        view.row_done();
    }
    return view.end();
}

}  // namespace lambent::gbc
