// A tile's variants in ROM. Its record starts a page, and says where each is in the same bank.
#pragma once

#include "gbc/engines/lamp/workspace.h"

namespace lambent::gbc::lamp {

// A tile without rings has two bytes for each direction in each half of each ring, at `level & F0 | direction * 2`: the
// variant's address, whose low bits hold its palette.
//
// A tile with rings has four at `ring * 32 + direction * 4`: attributes, a page, and an address with its high byte
// first. With a page of 0, the address is of one variant. Otherwise the page is the first of the masks, and the address
// is of a pair: for each byte of a tile, the bits in which the inside differs, and then the outside.
//
// A plain tile is all one colour on each side, so its pairs are ready for every mask. Its page is that of such a sheet,
// which has a page for each angle, and the pixels at `crossing * 16`. All plain tiles are in one bank.

// A tile's entry in the directory is its bank, and then the low six bits of its record's page.
// Above those are plane::is_not_plain and plane::has_no_rings.
constexpr int directory_kind_shift = 6;

struct TileRecords {
    std::vector<Label> records;  // for each tile
    std::vector<bool> is_plain;
};

TileRecords write_tile_records(const Workspace& work);
// Must start a page.
void write_tile_directory(Code& code, const Workspace& work, const TileRecords& tiles);

}  // namespace lambent::gbc::lamp
