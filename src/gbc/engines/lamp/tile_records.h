// A tile's variants in ROM. Its record starts a page, and says where each is in the same bank.
#pragma once

#include "gbc/engines/lamp/workspace.h"

namespace lambent::gbc::lamp {

// A tile without rings has two bytes for each direction in each half of each ring, at `level & F0 | direction * 2`: the
// variant's address, whose low bits hold its palette.
//
// A tile with rings has four at `ring * 32 + direction * 4`: attributes, a kind, and an address with its high byte
// first. Any kind but these is the first page of the masks, and the address is of a pair: for each byte of a tile, from
// the last row up, the bits in which the inside differs and then the outside.
namespace variant_kind {
constexpr int single = 0;
// The tile is all one colour on each side, so the pair is ready for every mask: a page for each angle, at `crossing *
// 16`.
constexpr int sheet = 0xFF;
}  // namespace variant_kind

// In the second byte of a tile's entry in the directory, with the low six bits of its record's page. The first is its
// bank.
constexpr int directory_has_no_rings = 0x80;

bool takes_sheets(const TileVariants& tile);

struct TileRecords {
    std::vector<Label> records;  // for each tile
    int bytes = 0;
};

TileRecords write_tile_records(const Workspace& work);
// Must start a page.
void write_tile_directory(Code& code, const Workspace& work, const TileRecords& tiles);

}  // namespace lambent::gbc::lamp
