#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// A Screen that has all of VRAM. It flips between two sets of tiles and two maps by a write to LCDC.
class WholeScreen : public Screen {
public:
    // The layout must outlive this.
    WholeScreen(const Host& host, const Layout& layout);

    Swap swap() const override { return layout_->swap(); }
    std::vector<Transfer> map_transfers(int view) const override { return layout_->map_transfers(view); }
    // Loads the parts of the maps that never change. The LCD must be off, and VRAM clear.
    void write_start(Code& code) const override;
    // The ROM bank must be the one in which the view's code ended.
    void write_present(Code& code) const override;
    void write_note(ViewWriter& writer, Transfer transfer) const override;
    int copyable_blocks(const Transfer& transfer) const override;
    void write_aim(ViewWriter& writer, Transfer transfer, bool again) const override;
    int write_burst(ViewWriter& writer, Transfer transfer, bool again) const override;
    BurstTiming burst_timing() const override { return timing_; }

private:
    void define_burst();
    std::vector<Transfer> noted_transfers() const;
    Value note_of(Target target) const;
    void write_target(Code& code, Target target, int first_block, bool choose_bank) const;

    const Host* host_;
    const Layout* layout_;
    Label notes_;                      // in place: the source and length of each transfer
    Label hidden_;                     // flipped: 0 or 1
    Label hidden_tiles_, hidden_map_;  // flipped: the high bytes of their addresses
    Routine burst_;
    // Five blocks leave time for the help line's sprites.
    BurstTiming timing_{.blocks = 5, .aiming = 104};
};

}  // namespace lambent::gbc
