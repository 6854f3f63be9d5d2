#pragma once

#include "gbc/assembly.h"
#include "gbc/hosts/layout.h"

namespace lambent::gbc {

class ViewWriter;

// Where a picture's tiles come from: a buffer that each `draw` fills, or else each view's own bytes.
struct TileSource {
    Value buffer;
    std::vector<Bytes> by_view;
};

// A copy in HBlank, from the code that points the DMA to the end.
struct BurstTiming {
    int blocks = 0;  // at most
    int aiming = 0;  // about
    int lead = 0;    // from there to the first look at the LCD
    int tail = 0;    // from the start of HBlank to the end, the copy left out
};

// The console's side of a Layout: gets tiles and maps into VRAM, and shows only whole pictures.
class Screen {
public:
    virtual ~Screen() = default;

    virtual Swap swap() const = 0;
    // What a view's code must send besides its tiles.
    virtual std::vector<Transfer> map_transfers(int view) const = 0;

    virtual void write_start(Code& code) const = 0;
    // Shows the finished picture. It runs early in VBlank.
    virtual void write_present(Code& code) const = 0;

    // In place: notes a transfer for write_present.
    virtual void write_note(ViewWriter& writer, Transfer transfer) const = 0;

    // Flipped: how many blocks from a transfer's end one copy can take.
    virtual int copyable_blocks(const Transfer& transfer) const = 0;
    // Points the DMA at a transfer, through A. `again` if the last one had the same target.
    virtual void write_aim(ViewWriter& writer, Transfer transfer, bool again) const = 0;
    // Does that and copies, as soon as it is safe, through A and C. Returns the writer's cycles when it had aimed.
    virtual int write_burst(ViewWriter& writer, Transfer transfer, bool again) const = 0;
    virtual BurstTiming burst_timing() const = 0;
    // Flipped, where all registers are free: copies a view's own tiles, if it has a shorter way than burst by burst.
    virtual bool write_load(ViewWriter& /*writer*/, Transfer& /*tiles*/) const { return false; }
};

// Points the DMA at its source, through A.
inline void write_dma_source(Code& code, Value source) {
    store_high(code, reg::HDMA1, sm83::high(source));
    store_high(code, reg::HDMA2, sm83::low(source));
}

inline void write_dma_target(Code& code, int vram_address) {
    store_high(code, reg::HDMA3, vram_address >> 8);
    store_high(code, reg::HDMA4, vram_address & 255);
}

// Copies at once, so it is for VBlank.
inline void write_dma_start(Code& code, int blocks) {
    store_high(code, reg::HDMA5, blocks - 1);
    code.spend(blocks * block_cycles);
}

}  // namespace lambent::gbc
