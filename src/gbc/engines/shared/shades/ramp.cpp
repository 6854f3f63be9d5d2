#include "gbc/engines/shared/shades/ramp.h"

#include <cmath>

#include "gbc/angles.h"

namespace lambent::gbc {

Ramp::Ramp(Look look, Dither dither) : pattern_(dither) {
    const bool classic = look == Look::classic;
    zenith_degrees_ = classic ? 65 : standard_zenith * 360.F / 256;
    offset_ = classic ? 0.4F * 127 / 32 : 1.6F;
    gain_ = classic ? 0.365F * 127 / 32 : 1.85F;
}

int Ramp::zenith() const { return static_cast<int>(std::lround(zenith_degrees_ * 256 / 360)); }

}  // namespace lambent::gbc
