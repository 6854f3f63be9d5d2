#include "gbc/engines/shared/shades/ramp.h"

#include <cmath>

#include "gbc/angles.h"

namespace lambent::gbc {
namespace {

// A shade is offset + gain * N.L. The classic look's are those of the original demo's formula.
constexpr float classic_zenith_degrees = 65;
constexpr float classic_offset = 0.4F * 127 / 32, classic_gain = 0.365F * 127 / 32;
// A higher offset keeps shape on the dark side, and a higher gain gives more contrast. Both flatten the brightest part.
constexpr float standard_offset = 1.6F, standard_gain = 1.85F;

}  // namespace

Ramp::Ramp(Look look, Dither dither) : pattern_(dither) {
    const bool classic = look == Look::classic;
    zenith_degrees_ = classic ? classic_zenith_degrees : standard_zenith * 360.F / 256;
    offset_ = classic ? classic_offset : standard_offset;
    gain_ = classic ? classic_gain : standard_gain;
}

int Ramp::zenith() const { return static_cast<int>(std::lround(zenith_degrees_ * 256 / 360)); }

}  // namespace lambent::gbc
