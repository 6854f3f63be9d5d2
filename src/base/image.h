#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>
#include <variant>
#include <vector>

#include "base/color.h"

namespace lambent {

// srgb_to_linear of each byte.
const std::array<float, 256>& linear_of_srgb_bytes();

// A decoded file's pixels, in rows from the top, with straight alpha. They keep the file's depth, to save memory.
struct Image {
    using Bytes8 = std::vector<glm::u8vec4>;
    using Words16 = std::vector<glm::u16vec4>;
    using Floats = std::vector<glm::vec4>;

    int width = 0;
    int height = 0;
    std::variant<Bytes8, Words16, Floats> pixels;

    // Floating-point files hold linear light, always finite here; the others hold sRGB if they hold colour at all.
    bool is_float() const { return std::holds_alternative<Floats>(pixels); }
    // RGBA as stored, with whole numbers scaled to 0..1.
    glm::vec4 operator()(int x, int y) const {
        const std::size_t index = static_cast<std::size_t>(y) * width + x;
        if (const auto* bytes = std::get_if<Bytes8>(&pixels)) return glm::vec4((*bytes)[index]) / 255.F;
        if (const auto* words = std::get_if<Words16>(&pixels)) return glm::vec4((*words)[index]) / 65535.F;
        return std::get<Floats>(pixels)[index];
    }
    // The pixel as a colour: linear light and alpha.
    glm::vec4 color(int x, int y) const;
    bool has_transparency() const;
    bool is_grey() const;
};

inline glm::vec4 Image::color(int x, int y) const {
    if (const auto* bytes = std::get_if<Bytes8>(&pixels)) {
        const auto& linear = linear_of_srgb_bytes();
        const glm::u8vec4 pixel = (*bytes)[static_cast<std::size_t>(y) * width + x];
        return {linear[pixel.r], linear[pixel.g], linear[pixel.b], pixel.a / 255.F};
    }
    const glm::vec4 stored = (*this)(x, y);
    if (is_float()) return stored;
    return {srgb_to_linear(stored.r), srgb_to_linear(stored.g), srgb_to_linear(stored.b), stored.a};
}

// Brings floats, which damaged files hold up to 1e38, into a range in which their squares and sums stay finite.
Image within_float_range(Image image);

}  // namespace lambent
