#include "base/texture.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/color.h"

namespace lambent {
namespace {

int wrap_index(int index, int size, Wrap wrap) {
    if (index >= 0 && index < size) return index;
    if (wrap == Wrap::clamp) return std::clamp(index, 0, size - 1);
    const int period = wrap == Wrap::mirror ? 2 * size : size;
    const int folded = (index % period + period) % period;
    return folded < size ? folded : period - 1 - folded;
}

std::uint8_t encode_srgb_quickly(float linear) {
    constexpr int steps = 8191;
    static const auto table = [] {
        std::array<std::uint8_t, steps + 1> bytes{};
        for (int step = 0; step <= steps; ++step) bytes[step] = to_rgb8(glm::vec3(step / float{steps})).r;
        return bytes;
    }();
    return table[static_cast<int>(linear * steps)];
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

glm::u8vec4 to_srgb_bytes(glm::vec4 linear) {
    return {encode_srgb_quickly(linear.r), encode_srgb_quickly(linear.g), encode_srgb_quickly(linear.b),
            255.F * linear.a + 0.5F};
}

Texture::Texture(Image image, Content content) : content_(content) {
    levels_.push_back(std::move(image));
    while (levels_.back().width > 1 || levels_.back().height > 1) levels_.push_back(halved(levels_.back()));
}

// Calls `use` with a function that reads the level's pixels, chosen once so that the usual 8 bits are read quickly.
template <class Use>
auto Texture::with_reader(const Image& level, const Use& use) const {
    const auto* bytes = std::get_if<Image::Bytes8>(&level.pixels);
    if (!bytes) return use([&](int x, int y) { return content_ == Content::color ? level.color(x, y) : level(x, y); });
    const glm::u8vec4* first = bytes->data();
    const int width = level.width;
    if (content_ == Content::data)
        return use([=](int x, int y) { return glm::vec4(first[y * width + x]) * (1 / 255.F); });
    return use([=, &linear = linear_of_srgb_bytes()](int x, int y) {
        const glm::u8vec4 pixel = first[y * width + x];
        return glm::vec4(linear[pixel.r], linear[pixel.g], linear[pixel.b], pixel.a * (1 / 255.F));
    });
}

Image Texture::halved(const Image& level) const {
    Image half{(level.width + 1) / 2, (level.height + 1) / 2};
    const auto fill = [&](auto& cells, const auto& encode) {
        cells.resize(static_cast<std::size_t>(half.width) * half.height);
        tbb::parallel_for(0, half.height, [&](int y) {
            with_reader(level, [&](const auto& pixel) {
                const int below = std::min(2 * y + 1, level.height - 1);
                for (int x = 0; x < half.width; ++x) {
                    const int right = std::min(2 * x + 1, level.width - 1);
                    cells[y * half.width + x] = encode(0.25F * (pixel(2 * x, 2 * y) + pixel(right, 2 * y) +
                                                                pixel(2 * x, below) + pixel(right, below)));
                }
            });
        });
    };
    if (level.is_float()) {
        fill(half.pixels.emplace<Image::Floats>(), [](glm::vec4 mean) { return mean; });
    } else {
        fill(half.pixels.emplace<Image::Bytes8>(), [&](glm::vec4 mean) {
            return content_ == Content::color ? to_srgb_bytes(mean) : glm::u8vec4(255.F * mean + 0.5F);
        });
    }
    return half;
}

glm::vec4 Texture::sample_level(const Image& level, glm::vec2 uv, const Sampler& sampler, bool blocky) const {
    return with_reader(level, [&](const auto& pixel) { return interpolate(level, uv, sampler, blocky, pixel); });
}

glm::vec4 Texture::sample(glm::vec2 uv, float footprint, const Sampler& sampler) const {
    const float pixels = footprint * std::sqrt(static_cast<float>(image().width) * image().height);
    if (!(pixels > 1)) return sample_level(image(), uv, sampler, sampler.blocky);
    const float depth = std::log2(pixels);
    if (depth >= levels_.size() - 1) return sample_level(levels_.back(), uv, sampler, true);
    const int finer = static_cast<int>(depth);
    return glm::mix(sample_level(levels_[finer], uv, sampler, false),
                    sample_level(levels_[finer + 1], uv, sampler, false), depth - finer);
}

float Texture::alpha_at(glm::vec2 uv, const Sampler& sampler) const {
    return interpolate(image(), uv, sampler, sampler.blocky, [&](int x, int y) { return image()(x, y).a; });
}

}  // namespace lambent
