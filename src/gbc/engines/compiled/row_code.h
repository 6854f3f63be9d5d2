#pragma once

#include "gbc/engines/compiled/entry_code.h"

namespace lambent::gbc {

// What L and H select between rows.
struct RowRegisters {
    static constexpr std::int16_t unknown = -2;

    std::int16_t centre = unknown;
    std::int16_t slope = unknown;
    std::uint8_t phase = 0;
};

// Writes rows one after another, and leaves out what the row before has already done.
class RowWriter {
public:
    RowWriter(const Kernel& kernel, const EntrySlots& slots) : kernel_(&kernel), slots_(&slots) {}

    // The row and its coding must outlive the next call. A and C are free between rows.
    void write(Code& code, const ShadeRow& row, const RowCoding& coding);
    void forget_registers() { *this = RowWriter(*kernel_, *slots_); }

private:
    void select_span(Code& code, const Piece& piece, int phase);
    void write_spans(Code& code, const ShadeRow& row, const RowCoding& coding);
    bool write_half(Code& code, const RowCoding& coding, int shift, int phase);
    void write_runs(Code& code, const ShadeRow& row, const RowCoding& coding);

    const Kernel* kernel_;
    const EntrySlots* slots_;
    RowRegisters registers_;
    bool on_high_plane_ = false;
    bool has_even_mask_ = false;  // in B
    int run_phase_ = -1;          // if H is on a page of lit run entries
    const ShadeRow* last_row_ = nullptr;
    const RowCoding* last_coding_ = nullptr;
};

// Whether a row can be the one before it, pushed again.
inline bool may_repeat(const ShadeRow& before, const ShadeRow& row) {
    return before.lit == row.lit && before.fixed == row.fixed && before.phase == row.phase &&
           before.curved == row.curved;
}

// The cycles of that code, piece by piece, for the search. They assume that entries are in high RAM.
namespace row_cycles {

constexpr int push = 16;
constexpr int first_span = 20;
constexpr int further_span = 60;
constexpr int centre = 20;
constexpr int first_run = 16;  // of each half
constexpr int further_run = 32;

inline int slope(RowRegisters before, int wanted, int phase) {
    if (before.slope == wanted) return 4 * std::abs(before.phase - phase);
    return wanted == Piece::flat ? 8 : 16 + 4 * std::min(phase, 2);
}
// For the pixels that are not lit.
int masks(const ShadeRow& row, bool one_span);
// For everything but the runs themselves and the push.
int runs_overhead(const ShadeRow& row);

}  // namespace row_cycles

}  // namespace lambent::gbc
