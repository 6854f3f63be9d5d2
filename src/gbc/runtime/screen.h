#pragma once

#include "gbc/runtime/layout.h"
#include "gbc/runtime/runtime.h"

namespace lambent::gbc {

// The most blocks that are copied in one HBlank. Five leave time for the help line's sprites.
constexpr int burst_blocks = 5;

// The console's side of a Layout: gets tiles and maps into VRAM, and shows only whole pictures.
class Screen {
public:
    // The layout must outlive this.
    Screen(const Runtime& runtime, const Layout& layout);

    const Layout& layout() const { return *layout_; }

    // Loads the parts of the maps that never change. The LCD must be off, and VRAM clear.
    void write_start(Code& code) const;
    // Shows the finished picture. It runs at the start of VBlank, in the ROM bank where the view's code ended.
    void write_present(Code& code) const;

    // In place: notes what write_present is to copy. These must be band 0's tiles and the map transfers.
    void write_note(Code& code, const Transfer& transfer) const;

    // Flipped: points the DMA at a transfer's target, and at its source. These use only A.
    void write_target(Code& code, Target target, int first_block, bool choose_bank) const;
    static void write_source(Code& code, Value source);
    // Like write_source, for one that has a variant for the second picture 128 bytes on. It must start a page.
    void write_source_by_picture(Code& code, Label source) const;
    // Copies from the source that is set, in VBlank.
    static void write_copy_now(Code& code, int vram_address, int blocks);
    // Copies C + 1 blocks as soon as that is safe, with interrupts off for at most one line.
    const Routine& burst() const { return burst_; }
    // From its call to its first look at the LCD, and from the start of HBlank to its return, the copy left out.
    int burst_lead_cycles() const { return burst_lead_cycles_; }
    int burst_tail_cycles() const { return burst_tail_cycles_; }

private:
    void define_burst();
    std::vector<Transfer> noted_transfers() const;
    Value note_of(Target target) const;

    const Runtime* runtime_;
    const Layout* layout_;
    Label notes_;                      // in place: the source and length of each transfer
    Label hidden_;                     // flipped: 0 or 1
    Label hidden_tiles_, hidden_map_;  // flipped: the high bytes of their addresses
    Routine burst_;
    int burst_lead_cycles_ = 0;
    int burst_tail_cycles_ = 0;
};

}  // namespace lambent::gbc
