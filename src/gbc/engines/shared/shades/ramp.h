#pragma once

#include <algorithm>

#include "gbc/engines/shared/dither.h"
#include "project/light_options.h"

namespace lambent::gbc {

// How N.L becomes one of four shades.
class Ramp {
public:
    Ramp(Look look, Dither dither);

    float zenith_degrees() const { return zenith_degrees_; }
    int zenith() const;

    int phases() const { return pattern_.phases(); }
    int phase(int column, int y) const { return pattern_.phase(column, y); }

    int shade(float cosine, int phase, int x) const {
        return static_cast<int>(std::clamp(offset_ + gain_ * cosine + dither(phase, x), 0.F, 3.F));
    }
    int plain_shade(float cosine) const { return static_cast<int>(std::clamp(offset_ + gain_ * cosine, 0.F, 3.F)); }
    // The change in N.L that does what the dither does.
    float dither_as_cosine(int phase, int x) const { return dither(phase, x) / gain_; }
    // The N.L in the middle of a shade.
    float cosine_of(int shade) const { return (static_cast<float>(shade) + 0.5F - offset_) / gain_; }

private:
    float dither(int phase, int x) const { return pattern_.threshold(phase, x) - 0.5F; }

    DitherPattern pattern_;
    float zenith_degrees_;
    float offset_, gain_;
};

}  // namespace lambent::gbc
