#pragma once

#include <optional>

#include "gbc/engines/shared/color/color_kernel.h"

namespace lambent::gbc {

// The time between two HBlanks' writes.
struct Gap {
    int cycles;                   // for a slice's call, all of it included
    std::optional<int> wait_for;  // the line whose start it must wait for, if the gap is longer than a line
    int blocks = 0;               // of the stream, which the HBlank at its end copies
};

// Lights all entries once a frame, cut into slices that fit the gaps. The colours go to the hidden one of two tables.
class Slicer {
public:
    static constexpr int most_entries = 256;

    Slicer(const Host& host, const ColorKernel& kernel);

    const ColorKernel& kernel() const { return *kernel_; }

    // What each slice does.
    struct Plan {
        struct Walk {
            int light;
            std::vector<int> entries;
        };
        struct Slice {
            std::vector<Walk> walks;
            std::vector<int> entries;
        };
        std::vector<Slice> slices;
        std::vector<int> slots;  // each entry's place in the tables
    };
    // Nothing if the entries, which must all be lit ones, do not fit the gaps and `most_bytes` of bank 0.
    std::optional<Plan> plan(std::span<const ColorEntry> entries, std::span<const Gap> gaps, int most_bytes) const;
    // Each ends ready for `halt` and a line's writes: with H on the shown table's first page and C on BCPD. One
    // that copies blocks has halted already, and its cycles count only as far as that.
    std::vector<Routine> write_slices(const Plan& plan, std::span<const ColorEntry> entries,
                                      std::span<const Gap> gaps) const;

    void write_start(Code& code, Color15 background) const;
    void write_swap_tables(Code& code) const;
    void write_select_table(Code& code) const;
    // These tell the slices that copy the ROM banks of the stream's source, and of the code that calls them.
    void write_note_stream_bank(Code& code, Label source) const;
    void write_note_own_bank(Code& code, Label caller) const;
    // Copies a whole stream, with the LCD off.
    void write_stream_at_once(Code& code, int blocks) const;
    // Slices run on a stack of their own, between these two. The first also finds what the lights need.
    void write_enter(Code& code) const;
    void write_leave(Code& code) const;

private:
    void write_walk(Code& code, const Plan::Walk& walk, std::span<const ColorEntry> entries) const;
    void write_output_pointer(Code& code, int slot) const;
    void write_tail(Code& code, const Gap& gap, bool moved_sp) const;
    void write_copy_in_hblank(Code& code) const;
    Value steps_of(int light) const { return steps_ + 6 * light; }

    const Host* host_;
    const ColorKernel* kernel_;
    Label tables_, shown_page_, hidden_page_, stream_bank_, caller_bank_, steps_, saved_sp_;
    Value stack_top_;
};

}  // namespace lambent::gbc
