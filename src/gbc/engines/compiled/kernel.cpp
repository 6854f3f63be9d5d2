#include "gbc/engines/compiled/kernel.h"

#include "gbc/engines/compiled/entry_code.h"
#include "gbc/engines/compiled/row_code.h"

namespace lambent::gbc {

Kernel::Kernel(const Host& shared, const SpanTables& tables, int dither_phases)
    : host(&shared),
      walker(*shared.program),
      phases(dither_phases),
      flat_page(tables.flat_page),
      curves(&tables.curves),
      quick_slots(shared.high_ram_left()),
      quick_values(shared.program->label("lambent_quick_values")),
      other_values(shared.program->label("lambent_values")),
      runs(shared.program->label("lambent_runs")) {
    Program& program = *shared.program;
    spans = program.add_data("lambent_spans", Region::rom0, tables.spans, shared.banks().table_alignment());
    nibbles = program.add_data("lambent_nibbles", Region::rom0, tables.nibbles, 256);
    curve_pages = program.add_data("lambent_curves", Region::rom0, tables.curves.pages(), 256);
    Code pages(program, Region::rom0, 256);
    page_of_slope = pages.here("lambent_page_of_slope");
    for (const int page : tables.page_of_slope) pages.byte(sm83::high(spans + 256 * page));
}

void Kernel::reserve_for(std::span<const ViewCoding> codings) const {
    std::ptrdiff_t values = 0, run_count = 0;
    for (const ViewCoding& coding : codings) {
        const EntrySlots slots(*this, coding);
        values = std::max(values, std::ssize(slots.used(centres)) + std::ssize(slots.used(slopes)));
        run_count = std::max(run_count, std::ssize(slots.used(run_entries)));
    }
    const auto reserve = [&](Label label, Region region, std::ptrdiff_t size, int alignment) {
        if (size <= 0) return;
        Code code(*host->program, region, alignment);
        code.place(label);
        code.space(static_cast<int>(size));
    };
    reserve(quick_values, Region::hram, std::min<std::ptrdiff_t>(values, quick_slots), 1);
    reserve(other_values, Region::wram, values - quick_slots, 1);
    if (run_count > 0) reserve(runs, Region::wram, 256 * (phases - 1) + run_count, 256);
}

Routine write_compiled_view(Canvas::View view, const Kernel& kernel, const std::vector<ShadeRow>& rows,
                            const ViewCoding& coding) {
    ViewWriter& writer = view.writer();
    const EntrySlots slots(kernel, coding);
    write_entry_lighting(writer, kernel, coding, slots);
    writer.start_using(kernel.spans);
    view.begin();
    constexpr int longest_row = 600;
    RowWriter row_writer(kernel, slots);
    for (std::size_t r = 0; r < rows.size(); ++r) {
        if (writer.make_room()) row_writer.forget_registers();
        writer.offer_pause(longest_row);
        row_writer.write(writer.code(), rows[r], coding.rows[r]);
        view.row_done();
    }
    return view.end();
}

}  // namespace lambent::gbc
