#include "base/texture.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>

#include "base/color.h"

namespace lambent {
namespace {

// Four floats that the compiler keeps in one register, as it does not glm's.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int __attribute__((vector_size(16)));

Float4 to_float4(glm::vec4 pixel) { return Float4{pixel.r, pixel.g, pixel.b, pixel.a}; }
glm::vec4 to_vec4(Float4 pixel) { return {pixel[0], pixel[1], pixel[2], pixel[3]}; }

int wrap_index(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    // Most sizes are powers of two, which need no division.
    const int folded = (period & (period - 1)) == 0 ? index & (period - 1) : (index % period + period) % period;
    return folded < size ? folded : period - 1 - folded;
}

constexpr int srgb_steps = 8191;

const std::array<std::uint8_t, srgb_steps + 1>& srgb_of_steps() {
    static const auto table = [] {
        std::array<std::uint8_t, srgb_steps + 1> bytes{};
        for (int step = 0; step <= srgb_steps; ++step) bytes[step] = to_rgb8(glm::vec3(step / float{srgb_steps})).r;
        return bytes;
    }();
    return table;
}

glm::u8vec4 to_bytes_as_stored(Float4 pixel) {
    const Int4 levels = __builtin_convertvector(255.F * pixel + 0.5F, Int4);
    return {levels[0], levels[1], levels[2], levels[3]};
}

glm::u8vec4 to_bytes_in_srgb(Float4 pixel, const std::uint8_t* table) {
    const Int4 steps = __builtin_convertvector(float{srgb_steps} * pixel, Int4);
    return {table[steps[0]], table[steps[1]], table[steps[2]], to_bytes_as_stored(pixel).a};
}

// Blends the four pixels about `uv`, or takes the one under it.
template <class Read>
auto interpolate(const Image& level, glm::vec2 uv, const Sampler& sampler, bool blocky, const Read& pixel) {
    constexpr float farthest = 1e9F;  // fits an int
    const auto split = [&](float coordinate, int size) {
        const float at = std::clamp(coordinate * size - (blocky ? 0 : 0.5F), -farthest, farthest);
        const int whole = static_cast<int>(at) - (at < static_cast<int>(at));
        return std::pair(whole, at - whole);
    };
    const auto [x, across] = split(uv.x, level.width);
    const auto [y, down] = split(uv.y, level.height);
    const int left = wrap_index(x, level.width, sampler.wrap[0]), top = wrap_index(y, level.height, sampler.wrap[1]);
    if (blocky) return pixel(left, top);
    const int right = wrap_index(x + 1, level.width, sampler.wrap[0]),
              bottom = wrap_index(y + 1, level.height, sampler.wrap[1]);
    const auto upper = pixel(left, top) * (1 - across) + pixel(right, top) * across;
    const auto lower = pixel(left, bottom) * (1 - across) + pixel(right, bottom) * across;
    return upper * (1 - down) + lower * down;
}

}  // namespace

glm::u8vec4 to_srgb_bytes(glm::vec4 linear) { return to_bytes_in_srgb(to_float4(linear), srgb_of_steps().data()); }

Texture::Texture(Image image, Content content)
    : content_(content), side_(std::sqrt(static_cast<float>(image.width) * image.height)) {
    levels_.push_back(std::move(image));
    while (levels_.back().width > 1 || levels_.back().height > 1) levels_.push_back(halved(levels_.back()));
}

// Calls `use` with a function that reads the level's pixels, chosen once so that the usual 8 bits are read quickly.
template <class Use>
auto Texture::with_reader(const Image& level, const Use& use) const {
    const auto* bytes = std::get_if<Image::Bytes8>(&level.pixels);
    if (!bytes || (content_ == Content::color && level.gamma != 0)) {
        return use(
            [&](int x, int y) { return to_float4(content_ == Content::color ? level.color(x, y) : level(x, y)); });
    }
    const glm::u8vec4* first = bytes->data();
    const int width = level.width;
    if (content_ == Content::data) {
        return use([=](int x, int y) {
            // Each channel is masked where it lies, and then scaled down from there. Alpha's top bit would be a sign.
            std::uint32_t word = 0;
            std::memcpy(&word, &first[y * width + x], sizeof word);
            const Int4 channels = (Int4{0xff, 0xff00, 0xff0000, 0} & static_cast<int>(word)) |
                                  Int4{0, 0, 0, static_cast<int>(word >> 24)};
            return __builtin_convertvector(channels, Float4) * (Float4{1, 0x1p-8F, 0x1p-16F, 1} / 255.F);
        });
    }
    return use([=, linear = linear_](int x, int y) {
        const glm::u8vec4& pixel = first[y * width + x];
        return Float4{linear[pixel.r], linear[pixel.g], linear[pixel.b], pixel.a * (1 / 255.F)};
    });
}

Image Texture::halved(const Image& level) const {
    Image half{(level.width + 1) / 2, (level.height + 1) / 2};
    const auto fill = [&](auto& cells, const auto& encode) {
        cells.resize(static_cast<std::size_t>(half.width) * half.height);
        tbb::parallel_for(0, half.height, [&](int y) {
            with_reader(level, [&](const auto pixel) {
                const int below = std::min(2 * y + 1, level.height - 1), last = level.width - 1, width = half.width;
                auto* row = &cells[y * width];
                for (int x = 0; x < width; ++x) {
                    const int right = std::min(2 * x + 1, last);
                    row[x] = encode(0.25F * (pixel(2 * x, 2 * y) + pixel(right, 2 * y) + pixel(2 * x, below) +
                                             pixel(right, below)));
                }
            });
        });
    };
    if (level.is_float()) {
        fill(half.pixels.emplace<Image::Floats>(), [](Float4 mean) { return to_vec4(mean); });
    } else if (content_ == Content::color) {
        fill(half.pixels.emplace<Image::Bytes8>(),
             [table = srgb_of_steps().data()](Float4 mean) { return to_bytes_in_srgb(mean, table); });
    } else {
        fill(half.pixels.emplace<Image::Bytes8>(), [](Float4 mean) { return to_bytes_as_stored(mean); });
    }
    return half;
}

[[gnu::flatten]] glm::vec4 Texture::sample(glm::vec2 uv, float footprint, const Sampler& sampler) const {
    const auto sample_level = [&](const Image& level, bool blocky) {
        return with_reader(level, [&](const auto& pixel) { return interpolate(level, uv, sampler, blocky, pixel); });
    };
    const float pixels = footprint * side_;
    if (!(pixels > 1)) return to_vec4(sample_level(image(), sampler.blocky));
    // A float's exponent is the level, and its mantissa is near enough to the way from there to the next.
    const auto bits = std::bit_cast<std::uint32_t>(pixels);
    const std::size_t finer = (bits >> 23) - 127;
    const float part = static_cast<float>(bits & 0x7fffff) * 0x1p-23F;
    if (finer >= levels_.size() - 1) return to_vec4(sample_level(levels_.back(), true));
    return to_vec4(sample_level(levels_[finer], false) * (1 - part) + sample_level(levels_[finer + 1], false) * part);
}

float Texture::alpha_at(glm::vec2 uv, const Sampler& sampler) const {
    const Image& level = image();
    if (const auto* bytes = std::get_if<Image::Bytes8>(&level.pixels)) {
        return interpolate(level, uv, sampler, sampler.blocky,
                           [&](int x, int y) { return (*bytes)[y * level.width + x].a * (1 / 255.F); });
    }
    return interpolate(level, uv, sampler, sampler.blocky, [&](int x, int y) { return level(x, y).a; });
}

}  // namespace lambent
