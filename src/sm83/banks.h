#pragma once

#include <span>
#include <vector>

#include "sm83/program.h"

// Gathers sections for another linker, which knows nothing of their needs.
namespace lambent::sm83 {

// Packs the romx sections into as few as fit a bank each, and adds those to the program. Each gets its own copy of the
// rom0 sections that it refers to, so nothing is left for bank 0. One that is aligned to bank_size has the same address
// in every bank, so only an Item::Kind::need copies it. A reference to the bank that it is in becomes 0.
// A bank that holds anything aligned has `spare` bytes left at its end.
std::vector<const Section*> pack_into_banks(Program& program, std::span<const Section* const> sections, int spare = 0);

// Adds a section that holds all of these, the most aligned first.
const Section& join_sections(Program& program, Region region, std::vector<const Section*> sections);

}  // namespace lambent::sm83
