#pragma once

#include <array>
#include <vector>

#include "project/gbc_options.h"

namespace lambent::gbc {

// A pattern four pixels wide. Each row of a tile uses one of its lines, called a phase.
class DitherPattern {
public:
    explicit DitherPattern(Dither kind);

    int phases() const { return static_cast<int>(thresholds_.size()); }
    int phase(int column, int y) const;
    // Between 0 and 1; a half without dithering.
    float threshold(int phase, int x) const { return thresholds_[phase][x % 4]; }

private:
    Dither kind_;
    std::vector<std::array<float, 4>> thresholds_;
};

}  // namespace lambent::gbc
