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

}  // namespace

Texture::Texture(Image image, Content content) : content_(content) {
    levels_.push_back(std::move(image));
    while (levels_.back().width > 1 || levels_.back().height > 1) levels_.push_back(halved(levels_.back()));
}

glm::vec4 Texture::pixel(const Image& level, int x, int y) const {
    return content_ == Content::color ? level.color(x, y) : level(x, y);
}

Image Texture::halved(const Image& level) const {
    Image half{(level.width + 1) / 2, (level.height + 1) / 2};
    const auto fill = [&](auto& cells, const auto& encode) {
        cells.resize(static_cast<std::size_t>(half.width) * half.height);
        tbb::parallel_for(0, half.height, [&](int y) {
            const int below = std::min(2 * y + 1, level.height - 1);
            for (int x = 0; x < half.width; ++x) {
                const int right = std::min(2 * x + 1, level.width - 1);
                cells[y * half.width + x] = encode(0.25F * (pixel(level, 2 * x, 2 * y) + pixel(level, right, 2 * y) +
                                                            pixel(level, 2 * x, below) + pixel(level, right, below)));
            }
        });
    };
    if (level.is_float()) {
        fill(half.pixels.emplace<Image::Floats>(), [](glm::vec4 mean) { return mean; });
    } else {
        fill(half.pixels.emplace<Image::Bytes8>(), [&](glm::vec4 mean) {
            glm::u8vec4 bytes(255.F * mean + 0.5F);
            for (int c = 0; c < 3 && content_ == Content::color; ++c) bytes[c] = encode_srgb_quickly(mean[c]);
            return bytes;
        });
    }
    return half;
}

glm::vec4 Texture::sample_level(const Image& level, glm::vec2 uv, const Sampler& sampler, bool blocky) const {
    constexpr float farthest = 1e9F;  // fits an int
    const glm::vec2 at = glm::clamp(uv * glm::vec2(level.width, level.height), -farthest, farthest);
    const glm::vec2 corner = glm::floor(blocky ? at : at - 0.5F);
    const int left = wrap_index(static_cast<int>(corner.x), level.width, sampler.wrap[0]);
    const int top = wrap_index(static_cast<int>(corner.y), level.height, sampler.wrap[1]);
    if (blocky) return pixel(level, left, top);
    const int right = wrap_index(static_cast<int>(corner.x) + 1, level.width, sampler.wrap[0]);
    const int bottom = wrap_index(static_cast<int>(corner.y) + 1, level.height, sampler.wrap[1]);
    const glm::vec2 part = at - 0.5F - corner;
    return glm::mix(glm::mix(pixel(level, left, top), pixel(level, right, top), part.x),
                    glm::mix(pixel(level, left, bottom), pixel(level, right, bottom), part.x), part.y);
}

glm::vec4 Texture::sample(glm::vec2 uv, float footprint, const Sampler& sampler) const {
    const float pixels = footprint * std::sqrt(static_cast<float>(image().width) * image().height);
    if (!(pixels > 1)) return sample_level(image(), uv, sampler, sampler.blocky);
    const float depth = std::log2(pixels);
    if (depth >= levels_.size() - 1) return pixel(levels_.back(), 0, 0);
    const int finer = static_cast<int>(depth);
    return glm::mix(sample_level(levels_[finer], uv, sampler, false),
                    sample_level(levels_[finer + 1], uv, sampler, false), depth - finer);
}

}  // namespace lambent
