#pragma once

#include <optional>
#include <vector>

#include "gbc/placement.h"

namespace lambent::gbc {

// The views that are an earlier one's mirror image, left to right, as half of a symmetrical model's are. They can
// show its tiles, flipped.
class Mirrors {
public:
    Mirrors() = default;
    explicit Mirrors(const Placement& placement);

    // That view is never a mirror image itself.
    std::optional<int> original_of(int view) const { return originals_.empty() ? std::nullopt : originals_[view]; }
    Cell across(Cell cell) const { return {last_column_ - cell.column, cell.row}; }

private:
    std::vector<std::optional<int>> originals_;
    int last_column_ = 0;
};

}  // namespace lambent::gbc
