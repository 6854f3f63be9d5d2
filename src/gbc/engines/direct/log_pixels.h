#pragma once

#include <array>
#include <cstdint>

#include "gbc/engines/shared/shades/shaded_views.h"

namespace lambent::gbc {

// With the light's zenith fixed, a pixel's N.L is m * cos(its azimuth - the light's) + b.
struct LogPixel {
    std::uint8_t azimuth;  // never 0, which ends a run of rows
    std::uint8_t log_m;
    std::uint8_t b;  // with the dither
};

// The tables that light such pixels. A logarithm has a sign in bit 7, and an exponent e worth 2^(-e/6).
class LogTables {
public:
    explicit LogTables(const Ramp& ramp);

    std::array<LogPixel, 8> encode(const ShadeRow& row) const;
    int shade(LogPixel pixel, int light_azimuth) const;

    std::array<std::uint8_t, 256> cos_log{};
    std::array<std::uint8_t, 256> pow{};
    std::array<std::uint8_t, 256> shade_bits{};  // in bits 7 and 6

private:
    const Ramp* ramp_;
};

}  // namespace lambent::gbc
