#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "project/project.h"

namespace lambent::gbc {

// How N.L becomes one of four shades.
class Ramp {
public:
    Ramp(Look look, Dither dither);

    float zenith_degrees() const { return zenith_degrees_; }
    int zenith() const;

    // The dither pattern is four pixels wide. Each row of a tile uses one of its lines, called a phase.
    int phases() const { return static_cast<int>(offsets_.size()); }
    int phase(int column, int y) const;

    int shade(float cosine, int phase, int x) const {
        return static_cast<int>(std::clamp(offset_ + gain_ * cosine + offsets_[phase][x % 4], 0.F, 3.F));
    }
    int plain_shade(float cosine) const { return static_cast<int>(std::clamp(offset_ + gain_ * cosine, 0.F, 3.F)); }
    // The change in N.L that does what the dither does.
    float dither_as_cosine(int phase, int x) const { return offsets_[phase][x % 4] / gain_; }
    // The N.L in the middle of a shade.
    float cosine_of(int shade) const { return (static_cast<float>(shade) + 0.5F - offset_) / gain_; }

private:
    Dither dither_;
    float zenith_degrees_;
    float offset_, gain_;
    std::vector<std::array<float, 4>> offsets_;
};

}  // namespace lambent::gbc
