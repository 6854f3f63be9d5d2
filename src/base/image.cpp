#include "base/image.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "base/color.h"

namespace lambent {

const std::array<float, 256>& linear_of_srgb_bytes() {
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (int level = 0; level < 256; ++level) linear[level] = srgb_to_linear(level / 255.F);
        return linear;
    }();
    return table;
}

glm::u8vec4 Image::srgb(int x, int y) const {
    const auto* bytes = std::get_if<Bytes8>(&pixels);
    if (bytes && gamma == 0) return (*bytes)[static_cast<std::size_t>(y) * width + x];
    if (!is_float() && gamma == 0) return 255.F * (*this)(x, y) + 0.5F;
    const glm::vec4 linear = color(x, y);
    const Rgb8 shown = to_rgb8(linear);
    return {shown.r, shown.g, shown.b, std::lround(255 * std::clamp(linear.a, 0.F, 1.F))};
}

bool Image::has_transparency() const {
    const auto any_transparent = [](const auto& cells) {
        using Channel = decltype(cells[0].a);
        constexpr Channel opaque = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;
        return std::ranges::any_of(cells, [](const auto& pixel) { return pixel.a <= opaque / 2; });
    };
    return std::visit(any_transparent, pixels);
}

bool Image::is_grey() const {
    const auto all_grey = [](const auto& cells) {
        return std::ranges::all_of(cells, [](const auto& p) { return p.a == 0 || (p.r == p.g && p.g == p.b); });
    };
    return std::visit(all_grey, pixels);
}

Image within_float_range(Image image) {
    constexpr float brightest = 1e9F;  // far above the sun in any sky
    if (auto* floats = std::get_if<Image::Floats>(&image.pixels)) {
        for (glm::vec4& pixel : *floats) {
            for (int c = 0; c < 4; ++c)
                pixel[c] = std::isfinite(pixel[c]) ? std::clamp(pixel[c], -brightest, brightest) : 0;
        }
    }
    return image;
}

}  // namespace lambent
