#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <variant>
#include <vector>

#include "base/color.h"

namespace lambent {

// srgb_to_linear of each byte.
const std::array<float, 256>& linear_of_srgb_bytes();

// A part of an image, in pixels.
struct Rect {
    glm::ivec2 corner{0};  // top left
    glm::ivec2 size{0};
};

// A decoded file's pixels, in rows from the top, with straight alpha. They keep the file's depth, to save memory.
struct Image {
    using Bytes8 = std::vector<glm::u8vec4>;
    using Words16 = std::vector<glm::u16vec4>;
    using Floats = std::vector<glm::vec4>;

    int width = 0;
    int height = 0;
    std::variant<Bytes8, Words16, Floats> pixels;
    float gamma = 0;  // the exponent that turns whole-number colours into linear light; 0 for the sRGB curve

    glm::ivec2 size() const { return {width, height}; }
    // Floats hold linear light, always finite here. The others follow `gamma`, if they hold colour at all.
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
    // The same as a screen holds it.
    glm::u8vec4 srgb(int x, int y) const;
    bool has_transparency() const;
    bool is_grey() const;
};

inline glm::vec4 Image::color(int x, int y) const {
    if (const auto* bytes = std::get_if<Bytes8>(&pixels); bytes && gamma == 0) {
        const auto& linear = linear_of_srgb_bytes();
        const glm::u8vec4 pixel = (*bytes)[static_cast<std::size_t>(y) * width + x];
        return {linear[pixel.r], linear[pixel.g], linear[pixel.b], pixel.a / 255.F};
    }
    const glm::vec4 stored = (*this)(x, y);
    if (is_float()) return stored;
    if (gamma != 0) return {std::pow(stored.r, gamma), std::pow(stored.g, gamma), std::pow(stored.b, gamma), stored.a};
    return {srgb_to_linear(stored.r), srgb_to_linear(stored.g), srgb_to_linear(stored.b), stored.a};
}

// An image of this size whose pixel at each place is the one at `source_of(place)`, or transparent if that is outside.
template <class SourceOf>
Image rearranged(const Image& image, glm::ivec2 size, const SourceOf& source_of) {
    const auto gather = [&]<class Pixel>(const std::vector<Pixel>& from) {
        std::vector<Pixel> to(static_cast<std::size_t>(size.x) * size.y, Pixel(0));
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const glm::ivec2 at = source_of(glm::ivec2(x, y));
                if (at.x < 0 || at.y < 0 || at.x >= image.width || at.y >= image.height) continue;
                to[static_cast<std::size_t>(y) * size.x + x] =
                    from[static_cast<std::size_t>(at.y) * image.width + at.x];
            }
        }
        return Image{size.x, size.y, std::move(to), image.gamma};
    };
    return std::visit(gather, image.pixels);
}

// Brings floats, which damaged files hold up to 1e38, into a range in which their squares and sums stay finite.
// NaN and infinities become 0.
Image within_float_range(Image image);

}  // namespace lambent
