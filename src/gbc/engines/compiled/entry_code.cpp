#include "gbc/engines/compiled/entry_code.h"

#include <algorithm>

namespace lambent::gbc {
namespace {

// More than any one entry takes in any one pass, and what follows the pass.
constexpr int longest_entry = 400;

struct EntryName {
    Book book;
    int entry;
};

// How often each entry is loaded. A piece that follows one with the same entry finds it in a register.
std::array<std::vector<int>, books> count_loads(const ViewCoding& coding) {
    std::array<std::vector<int>, books> loads;
    for (int book = 0; book < books; ++book) loads[book].resize(coding.entries[book].size());
    Piece last{.entry = -1};
    for (const RowCoding& row : coding.rows) {
        for (const Piece& piece : row.used()) {
            if (row.form == RowCoding::Form::runs) {
                ++loads[run_entries][piece.entry];
                continue;
            }
            if (piece.entry != last.entry) ++loads[centres][piece.entry];
            if (piece.slope != last.slope && piece.slope != Piece::flat) ++loads[slopes][piece.slope];
            last = piece;
        }
    }
    return loads;
}

// The pass over the run entries goes up and down the pages in turn, and finds each value where it starts.
Value run_value(const Kernel& kernel, int slot) { return kernel.runs + (slot % 2 * 256 * (kernel.phases - 1) + slot); }

void write_walk(ViewWriter& writer, const Kernel& kernel, const ViewCoding& coding, const EntrySlots& slots) {
    Code& code = writer.code();
    std::vector<EntryName> names;
    std::vector<LatticePoint> points;
    for (const Book book : {centres, slopes, run_entries}) {
        for (const int entry : slots.used(book)) {
            names.push_back({book, entry});
            points.push_back(coding.entries[book][entry]);
        }
    }
    if (points.empty() || kernel.curves->replace_values()) return;
    kernel.host->load_light(code);
    code.call(kernel.walker.find_steps());
    const LatticePoint* last = nullptr;
    for (const int i : short_tour(points)) {
        writer.offer_pause(longest_entry, true);
        LatticeWalker::write_move(code, last, points[i]);
        last = &points[i];
        const auto [book, entry] = names[i];
        if (book == run_entries) {
            code.ld(at(run_value(kernel, slots.slot(book, entry))), A);
        } else {
            slots.write_store(code, book, entry);
        }
    }
}

void write_slope_pages(ViewWriter& writer, const Kernel& kernel, const EntrySlots& slots) {
    Code& code = writer.code();
    if (!slots.used(slopes).empty()) code.ld(H, sm83::high(kernel.page_of_slope));
    for (const int entry : slots.used(slopes)) {
        if (!slots.holds_page(entry)) continue;
        writer.offer_pause(longest_entry);
        slots.write_load(code, slopes, entry);
        code.ld(L, A);
        code.ld(A, at_HL);
        slots.write_store(code, slopes, entry);
    }
}

void write_curves(ViewWriter& writer, const Kernel& kernel, const ViewCoding& coding, const EntrySlots& slots) {
    Code& code = writer.code();
    if (slots.used(run_entries).empty()) return;
    writer.offer_pause(2 * longest_entry);
    kernel.curves->write_prepare(code, *kernel.host, kernel.walker);
    for (const int entry : slots.used(run_entries)) {
        writer.offer_pause(longest_entry);
        kernel.curves->write_apply(code, kernel.curve_pages, coding.entries[run_entries][entry], coding.glosses[entry],
                                   run_value(kernel, slots.slot(run_entries, entry)));
    }
}

void write_run_pixels(ViewWriter& writer, const Kernel& kernel, int count) {
    Code& code = writer.code();
    if (count == 0) return;
    code.ld(H, sm83::high(kernel.nibbles));
    code.ld(DE, kernel.runs);
    const auto write_entry = [&](int slot) {
        code.ld(A, at_DE);
        code.ld(L, A);
        for (int phase = 0; phase < kernel.phases; ++phase) {
            if (phase > 0) slot % 2 ? (code.dec(H), code.dec(D)) : (code.inc(H), code.inc(D));
            code.ld(A, at_HL);
            code.ld(at_DE, A);
        }
        code.inc(E);
    };
    const int unrolled = kernel.phases > 2 ? 4 : 8;
    const int round_cycles = unrolled * (8 + 24 * kernel.phases) + 16;
    const int most_rounds = kernel.host->allowed.step_cycles.value_or(frame_cycles) / 2 / round_cycles;
    for (int left = count / unrolled; left > 0; left -= most_rounds) {
        const int rounds = std::min(left, most_rounds);
        writer.offer_pause(rounds * round_cycles + longest_entry);
        code.repeat(B, rounds, [&] {
            for (int slot = 0; slot < unrolled; ++slot) write_entry(slot);
        });
    }
    writer.offer_pause(round_cycles + longest_entry);
    for (int slot = 0; slot < count % unrolled; ++slot) write_entry(slot);
}

}  // namespace

EntrySlots::EntrySlots(const Kernel& kernel, const ViewCoding& coding) : kernel_(&kernel), loads_(count_loads(coding)) {
    std::vector<EntryName> values;
    for (const Book book : {centres, slopes, run_entries}) {
        slots_[book].resize(loads_[book].size());
        for (int entry = 0; entry < std::ssize(loads_[book]); ++entry) {
            if (loads_[book][entry] == 0) continue;
            slots_[book][entry] = static_cast<int>(used_[book].size());
            used_[book].push_back(entry);
            if (book != run_entries) values.push_back({book, entry});
        }
    }
    // A slope may also be read and written once more, on its way to being a page.
    std::ranges::stable_sort(values, std::greater{}, [&](EntryName name) {
        return loads_[name.book][name.entry] + (name.book == slopes && holds_page(name.entry) ? 2 : 0);
    });
    for (int slot = 0; slot < std::ssize(values); ++slot) slots_[values[slot].book][values[slot].entry] = slot;
}

void write_entry_lighting(ViewWriter& writer, const Kernel& kernel, const ViewCoding& coding, const EntrySlots& slots) {
    write_walk(writer, kernel, coding, slots);
    writer.make_room();
    write_slope_pages(writer, kernel, slots);
    write_curves(writer, kernel, coding, slots);
    write_run_pixels(writer, kernel, static_cast<int>(slots.used(run_entries).size()));
}

}  // namespace lambent::gbc
