#pragma once

#include "gbc/hosts/game/game_host.h"

namespace lambent::gbc {

// The cells of a game's map that any view of an object covers.
class Patch {
public:
    enum class Plane { numbers, attributes };

    // The layout must outlive this.
    Patch(const GameHost& host, const Layout& layout);

    int size() const { return static_cast<int>(places_.size()); }
    // A view that leaves a cell empty shows the tile after the largest view's last.
    bool has_blanks() const { return has_blanks_; }
    bool varies(Plane plane) const;
    std::vector<Claim> claims() const;

    std::vector<int> addresses() const;

    // Writes a view's plane, each byte plus what is in A, through A, E and HL. Over art, an empty cell gets the byte
    // that keep_covered_cells saved at `covered`. The VRAM bank must be the plane's.
    void write(Code& code, int view, Plane plane, Label covered) const;

private:
    struct Place {
        int address;
        Cell cell;
    };

    static constexpr int uncovered = -1;
    std::vector<int> bytes_of(int view, Plane plane) const;

    const Layout* layout_;
    int map_, blank_slot_;
    std::vector<Place> places_;
    bool is_over_art_;
    bool has_blanks_ = false;
};

}  // namespace lambent::gbc
