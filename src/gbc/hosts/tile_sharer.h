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
    // The least light of any cell, which the host sets: its level, which is 0 for none or else wholly inside ring 1 or
    // 2, and its angle. Then a byte that it sets to 1 to have the whole window looked at again.
    Label sun;
    // Animations do not play. The host writes each one's cell, and then sets this byte to 1.
    Label animations_changed;

    // Notes that slot L, of the VRAM bank that is in A, has a cell whose high byte is B. It changes only A.
    virtual void write_note_cell(Code& code) const = 0;
    // Writes a routine that shows the pixels that HDMA1 and HDMA2 point to, with attributes B, at DE in the map.
    // The slot is A * 256 + C. Z is set if `key` is. It may change any register, and turns interrupts on.
    // It sets carry if it has no tile to spare, and the cell is then drawn again when the window is next looked at.
    virtual Routine write_show_cell(Code& code) const = 0;
};

}  // namespace lambent::gbc
