#pragma once

#include "gbc/hosts/host.h"

namespace lambent::gbc {

// A host that has fewer tiles of VRAM than a whole map has slots is one of these too. It finds a tile for each cell as
// that is drawn, and cells that no lamp reaches share theirs.
class TileSharer {
public:
    static constexpr int key_size = 3;

    virtual ~TileSharer() = default;
    static const TileSharer* of(const Host& host) { return dynamic_cast<const TileSharer*>(&host); }

    // Cells with equal keys have equal pixels. The first byte is never 255, and the others tell tiles apart.
    Label key;
    // A light for every cell, in place of the lamps, which the host sets: its level, which is 0 for none, and its
    // angle. Then a byte that it sets to 1 when those change.
    Label sun;

    // Writes a routine that shows the pixels that HDMA1 and HDMA2 point to, with attributes B, at DE in the map.
    // The slot is A * 256 + C. Z is set if `key` is. It may change any register, and turns interrupts on.
    virtual Routine write_show_cell(Code& code) const = 0;
};

}  // namespace lambent::gbc
