#include "gbc/engines/direct/log_pixels.h"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "gbc/angles.h"

namespace lambent::gbc {
namespace {

// A linear byte counts in these parts of 1, which leaves room for the dither and the logarithms' error.
constexpr float linear_one = 88;
constexpr int largest_exponent = 42;

std::uint8_t log_byte(float number) {
    const long exponent = std::lround(-6 * std::log2(std::max(std::abs(number), 1e-3F)));
    return (number < 0 ? 128 : 0) | std::clamp<long>(exponent, 0, largest_exponent);
}

std::uint8_t linear_byte(float number) { return static_cast<std::uint8_t>(std::lround(number * linear_one)); }

}  // namespace

LogTables::LogTables(const Ramp& ramp) : ramp_(&ramp) {
    for (int i = 0; i < 256; ++i) {
        cos_log[i] = log_byte(std::cos(i * radians_per_step));
        pow[i] = linear_byte((i < 128 ? 1.F : -1.F) * std::exp2(static_cast<float>(i % 128) / -6));
        shade_bits[i] = ramp.plain_shade(static_cast<std::int8_t>(i) / linear_one) << 6;
    }
}

std::array<LogPixel, 8> LogTables::encode(const ShadeRow& row) const {
    const float zenith = glm::radians(ramp_->zenith_degrees());
    std::array<LogPixel, 8> pixels{};
    for (int x = 0; x < 8; ++x) {
        const glm::vec4 response = row.response(x);
        const float b = row.lit & pixel_bit(x)
                            ? response.z * std::cos(zenith) + response.w + ramp_->dither_as_cosine(row.phase, x)
                            : ramp_->cosine_of(shade_in(row.fixed, x));
        const float azimuth = std::atan2(response.y, response.x) / radians_per_step;
        const long rounded = std::lround(azimuth);
        pixels[x] = {static_cast<std::uint8_t>(rounded != 0  ? rounded
                                               : azimuth < 0 ? -1
                                                             : 1),
                     log_byte(std::hypot(response.x, response.y) * std::sin(zenith)), linear_byte(b)};
    }
    return pixels;
}

int LogTables::shade(LogPixel pixel, int light_azimuth) const {
    const int product = pow[(cos_log[(pixel.azimuth - light_azimuth) & 255] + pixel.log_m) & 255];
    return shade_bits[(product + pixel.b) & 255] >> 6;
}

}  // namespace lambent::gbc
