#include "gbc/hosts/tile_run.h"

#include <algorithm>
#include <utility>

#include "gbc/hosts/screen.h"

namespace lambent::gbc {

int TileRun::address(int slot) const {
    const int number = first + slot;
    return vram_start + (number < first_common_tile && !low_tiles ? number + tile_numbers : number) * block_size;
}

int TileRun::seam() const {
    return low_tiles || first >= first_common_tile ? count : std::min(first_common_tile - first, count);
}

void TileRun::write_copy(Code& code, Value source, int blocks) const {
    if (blocks > 0) store_high(code, reg::VBK, bank);
    write_dma(code, source, blocks);
}

// The DMA's source goes on from where it stopped.
void TileRun::write_dma(Code& code, Value source, int blocks) const {
    if (blocks == 0) return;
    write_dma_source(code, source);
    const int split = std::min(seam(), blocks);
    for (const auto& [slot, size] : {std::pair(0, split), std::pair(split, blocks - split)}) {
        if (size == 0) continue;
        write_dma_target(code, address(slot));
        write_dma_start(code, size);
    }
}

TileReference refer_to(std::span<const TileRun> runs, int tile, int palette) {
    for (; tile >= runs[0].count; runs = runs.subspan(1)) tile -= runs[0].count;
    return {static_cast<std::uint8_t>(runs[0].first + tile),
            static_cast<std::uint8_t>(palette | runs[0].bank * attribute_bank)};
}

void write_load_tiles(Code& code, const Banking& banks, std::span<const TileRun> runs,
                      std::span<const std::uint8_t> tiles) {
    for (const TileRun& run : runs) {
        store_high(code, reg::VBK, run.bank);
        for (const auto& [slot, end] : {std::pair(0, run.seam()), std::pair(run.seam(), run.count)}) {
            if (slot == end) continue;
            const int size = (end - slot) * block_size;
            const Label data = code.program().add_data({}, Region::romx, Bytes(tiles.begin(), tiles.begin() + size));
            banks.copy_far(code, data, run.address(slot), size);
            tiles = tiles.subspan(size);
        }
    }
}

}  // namespace lambent::gbc
