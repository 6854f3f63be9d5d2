#pragma once

#include "gbc/engines/compiled/codebook.h"

namespace lambent::gbc {

using Codebooks = std::array<Codebook, books>;

struct ChosenRows {
    std::vector<RowCoding> rows;
    float loss = 0;
};

// Codes each row with these entries, for the least loss + price * cycles. A row's cycles depend on what the row before
// left in the registers, so a few ways of getting to each row are kept. There must be centres and, for curved
// rows, run entries.
ChosenRows choose_rows(std::span<const RowFit> fits, const Codebooks& codebooks, float price);

}  // namespace lambent::gbc
