#pragma once

#include "gbc/engines/compiled/kernel.h"

namespace lambent::gbc {

// Where a view's lit entries are kept.
class EntrySlots {
public:
    EntrySlots(const Kernel& kernel, const ViewCoding& coding);

    // The entries that some row uses.
    const std::vector<int>& used(Book book) const { return used_[book]; }
    // For a run entry, its index in each page of Kernel::runs.
    int slot(Book book, int entry) const { return slots_[book][entry]; }
    // A slope that is loaded only once is looked up then. The others are turned into their pages beforehand.
    bool holds_page(int slope) const { return loads_[slopes][slope] > 1; }

    // A centre or a slope, to and from A.
    void write_load(Code& code, Book book, int entry) const { kernel_->value(slot(book, entry)).load(code); }
    void write_store(Code& code, Book book, int entry) const { kernel_->value(slot(book, entry)).store(code); }

private:
    const Kernel* kernel_;
    std::array<std::vector<int>, books> loads_;
    std::array<std::vector<int>, books> used_;
    std::array<std::vector<int>, books> slots_;
};

// Lights every used entry: a centre becomes a value, a slope a page of spans, and a run entry four pixels a phase.
void write_entry_lighting(ViewWriter& writer, const Kernel& kernel, const ViewCoding& coding, const EntrySlots& slots);

// About what one more entry adds to that.
constexpr int entry_cycles(Book book, int phases) {
    return book == centres ? 30 : book == slopes ? 62 : 40 + 24 * phases;
}

}  // namespace lambent::gbc
