#include "gbc/hosts/game/patch.h"

#include <fmt/format.h>

namespace lambent::gbc {

Patch::Patch(const GameHost& host, const Layout& layout)
    : layout_(&layout), map_(host.game->map), blank_slot_(layout.most_tiles()), is_over_art_(host.is_over_art) {
    const Cell from = host.image_corner(), to = host.map_corner();
    for (const Cell cell : host.placement->cells_of_any_view()) {
        const int column = (cell.column - from.column + to.column) % map_columns;
        const int row = (cell.row - from.row + to.row) % map_columns;
        places_.push_back({map_ + row * map_columns + column, cell});
        for (int view = 0; view < layout.views(); ++view)
            has_blanks_ |= !is_over_art_ && layout.look_up(view, cell).tile < 0;
    }
    std::ranges::sort(places_, {}, &Place::address);
}

std::vector<int> Patch::addresses() const {
    std::vector<int> all(places_.size());
    std::ranges::transform(places_, all.begin(), &Place::address);
    return all;
}

std::vector<int> Patch::bytes_of(int view, Plane plane) const {
    std::vector<int> bytes;
    for (const Place& place : places_) {
        const auto [tile, palette, flipped] = layout_->look_up(view, place.cell);
        bytes.push_back(tile < 0 && is_over_art_     ? uncovered
                        : plane == Plane::attributes ? palette | flipped * attribute_flip_x
                        : tile < 0                   ? blank_slot_
                                                     : tile);
    }
    return bytes;
}

bool Patch::varies(Plane plane) const {
    for (int view = 1; view < layout_->views(); ++view) {
        if (bytes_of(view, plane) != bytes_of(0, plane)) return true;
    }
    return false;
}

std::vector<Claim> Patch::claims() const {
    std::vector<Claim> claims;
    for (const Place& place : places_) {
        const int column = place.address % map_columns;
        const Claim claim{Claim::Kind::cells, column, column, place.address - column};
        if (!claims.empty() && claims.back().is_of_same_thing(claim) && claims.back().last == column - 1) {
            claims.back().last = column;
        } else {
            claims.push_back(claim);
        }
    }
    return claims;
}

void Patch::write(Code& code, int view, Plane plane, Label covered) const {
    const std::vector<int> bytes = bytes_of(view, plane);
    int address = 0, value = 0;
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const int wanted = places_[i].address;
        if (wanted >> 8 != address >> 8) {
            code.ld(HL, wanted);
        } else if (wanted != address) {
            code.ld(L, wanted & 255);
        }
        address = wanted + 1;
        const bool was_uncovered = i > 0 && bytes[i - 1] == uncovered;
        if (bytes[i] == uncovered) {
            if (!was_uncovered) code.ld(E, A);
            code.ld(A, at(covered + (2 * static_cast<int>(i) + static_cast<int>(plane))));
            code.ld(at_HL_up, A);
            continue;
        }
        if (was_uncovered) code.ld(A, E);
        const int change = (bytes[i] - value) & 255;
        if (change == 1) code.inc(A);
        if (change == 255) code.dec(A);
        if (change > 1 && change < 255) code.add(change);
        code.ld(at_HL_up, A);
        value = bytes[i];
    }
}

}  // namespace lambent::gbc
