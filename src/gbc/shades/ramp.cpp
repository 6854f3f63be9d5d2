#include "gbc/shades/ramp.h"

#include <cmath>

#include "gbc/angles.h"

namespace lambent::gbc {
namespace {

// Each pixel's rank among the pattern's thresholds.
std::vector<std::array<int, 4>> dither_ranks(Dither dither) {
    switch (dither) {
        case Dither::ordered: return {{0, 2, 0, 2}, {3, 1, 3, 1}};
        case Dither::noise: return {{0, 11, 6, 13}, {9, 2, 15, 4}, {14, 7, 1, 8}, {5, 12, 10, 3}};
        default: return {{0, 0, 0, 0}};
    }
}

}  // namespace

Ramp::Ramp(Look look, Dither dither) : dither_(dither) {
    const bool classic = look == Look::classic;
    zenith_degrees_ = classic ? 65 : standard_zenith * 360.F / 256;
    offset_ = classic ? 0.4F * 127 / 32 : 1.6F;
    gain_ = classic ? 0.365F * 127 / 32 : 1.85F;

    const float levels = dither == Dither::noise ? 16 : dither == Dither::ordered ? 4 : 1;
    for (const auto& ranks : dither_ranks(dither)) {
        auto& line = offsets_.emplace_back();
        for (int x = 0; x < 4; ++x) line[x] = (static_cast<float>(ranks[x]) + 0.5F) / levels - 0.5F;
    }
}

int Ramp::zenith() const { return static_cast<int>(std::lround(zenith_degrees_ * 256 / 360)); }

int Ramp::phase(int column, int y) const {
    if (dither_ != Dither::noise) return y % phases();
    unsigned hash = static_cast<unsigned>(y * 32 + column) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU;
    return static_cast<int>(hash >> 30);
}

}  // namespace lambent::gbc
