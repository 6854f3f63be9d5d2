#include "gbc/engines/sprite/sprite_colors.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include "cluster/kmeans.h"
#include "gbc/engines/sprite/drawn_shading.h"

namespace lambent::gbc {
namespace {

constexpr int most_drawn_colors = 3 * colors_in_a_layer;
// Art with fewer colours than this has none to shade with, so it is lit as a model is.
constexpr int least_drawn_colors = 3;
// Art with up to this many is still pixel art, whose colours are merged first and shaded afterwards.
constexpr int most_merged_colors = 16;
// A model is lit from this far round, in radians. Further shows the direction better, and leaves less of it lit.
constexpr float model_zenith = 0.95F;
constexpr float model_ambient = 0.1F;

// Coordinates in which distances look about even: roughly sRGB, then glow. Unlit is a glow of 2.
using ColorPoint = std::array<float, 4>;

ColorPoint point_of(const Placement& placement, const Pixel& pixel, float light = 1) {
    if (pixel.kind == Pixel::Kind::outline) return {1, 1, 1, 2};
    const bool unlit = pixel.kind == Pixel::Kind::unlit;
    const glm::vec3 even = glm::sqrt(pixel.texel->albedo * (unlit ? 1 : light));
    return {even.r, even.g, even.b, unlit ? 2 : placement.subject().materials[pixel.texel->material].finish.glow};
}

SpriteColor color_at(const float* point) {
    const glm::vec3 even(point[0], point[1], point[2]);
    return {even * even, std::min(point[3], 1.F), point[3] > 1.5F};
}

std::uint16_t nearest_given(std::span<const SpriteColor> given, const float* point) {
    const auto apart = [&](const SpriteColor& color) {
        const glm::vec3 even = glm::sqrt(color.albedo);
        return squared_distance(ColorPoint{even.r, even.g, even.b, color.unlit ? 2.F : 0.F}.data(), point, 4);
    };
    return static_cast<std::uint16_t>(std::ranges::min_element(given, {}, apart) - given.begin());
}

void for_each_pixel(const Placement& placement, auto visit) {
    const Surface& first = placement.subject().views[0];
    for (int view = 0; view < placement.views(); ++view) {
        for (int i = 0; i < first.width * first.height; ++i) {
            const Pixel pixel =
                placement.pixel(view, placement.left() + i % first.width, placement.top() + i / first.width);
            if (pixel.kind != Pixel::Kind::empty) visit(view, i, pixel);
        }
    }
}

// With the pixels of each. It stops counting once there are too many to be pixel art.
std::map<ColorPoint, float> drawn_colors(const Placement& placement) {
    std::map<ColorPoint, float> counts;
    for_each_pixel(placement, [&](int /*view*/, int /*index*/, const Pixel& pixel) {
        if (counts.size() <= most_merged_colors) counts[point_of(placement, pixel)] += 1;
    });
    return counts;
}

bool is_pixel_art(const std::map<ColorPoint, float>& colors) {
    return colors.size() >= least_drawn_colors && colors.size() <= most_merged_colors;
}

ShadedFrames clear_frames(const Placement& placement) {
    const Surface& first = placement.subject().views[0];
    ShadedFrames shaded;
    shaded.frames.resize(placement.views());
    for (auto& frame : shaded.frames) frame.fill({first.width, first.height, clear_pixel});
    return shaded;
}

// Each merged colour is the commonest of those that were drawn, since a mean would be one that the artist never chose.
ShadedFrames shade_pixel_art(const Placement& placement, const std::map<ColorPoint, float>& drawn, int room,
                             std::span<const SpriteColor> given) {
    std::vector<float> points, weights;
    for (const auto& [point, pixels] : drawn) {
        points.insert(points.end(), point.begin(), point.end());
        weights.push_back(pixels);
    }
    const int count = static_cast<int>(drawn.size());
    std::vector<std::uint16_t> labels(count);
    for (int i = 0; i < count; ++i) labels[i] = i;
    if (count > room && given.empty())
        labels = kmeans({points, 4}, room, {.weights = weights, .relocations = 2}).labels;

    ShadedFrames shaded = clear_frames(placement);
    shaded.colors.resize(std::min(count, room));
    for (int i = 0; i < count && !given.empty(); ++i) labels[i] = nearest_given(given, &points[4 * i]);
    if (!given.empty()) shaded.colors.assign(given.begin(), given.end());
    std::vector<float> commonest(shaded.colors.size());
    for (int i = 0; i < count && given.empty(); ++i) {
        if (weights[i] <= commonest[labels[i]]) continue;
        commonest[labels[i]] = weights[i];
        shaded.colors[labels[i]] = color_at(&points[4 * i]);
    }
    for_each_pixel(placement, [&](int view, int index, const Pixel& pixel) {
        const auto label = labels[std::distance(drawn.begin(), drawn.find(point_of(placement, pixel)))];
        shaded.frames[view][overhead_shading].cells[index] = static_cast<std::int16_t>(label);
    });
    shade_as_drawn(placement.subject(), room, shaded);
    return shaded;
}

// Clusters the colours of every pixel under every light.
ShadedFrames shade_model(const Placement& placement, int room, std::span<const SpriteColor> given) {
    std::array<glm::vec3, sprite_shadings> lights;
    for (int shading = 0; shading < sprite_shadings; ++shading) {
        lights[shading] = direction_at(static_cast<float>(shading) * radians_per_step * 256 / SpriteLight::directions,
                                       shading == overhead_shading ? 0 : model_zenith);
    }
    std::vector<float> points;
    for_each_pixel(placement, [&](int /*view*/, int /*index*/, const Pixel& pixel) {
        for (const glm::vec3 light : lights) {
            const float diffuse = std::max(glm::dot(pixel.texel->normal, light), 0.F);
            const ColorPoint point =
                point_of(placement, pixel, model_ambient * pixel.texel->occlusion + (1 - model_ambient) * diffuse);
            points.insert(points.end(), point.begin(), point.end());
        }
    });
    ShadedFrames shaded = clear_frames(placement);
    if (points.empty()) return shaded;
    Clusters clusters;
    if (given.empty()) {
        clusters = kmeans({points, 4}, room);
        for (int i = 0; i < room; ++i) shaded.colors.push_back(color_at(&clusters.centres[4 * i]));
    } else {
        shaded.colors.assign(given.begin(), given.end());
        for (std::size_t i = 0; i < points.size(); i += 4) clusters.labels.push_back(nearest_given(given, &points[i]));
    }
    auto label = clusters.labels.begin();
    for_each_pixel(placement, [&](int view, int index, const Pixel& /*pixel*/) {
        for (SpritePixels& pixels : shaded.frames[view]) pixels.cells[index] = static_cast<std::int16_t>(*label++);
    });
    return shaded;
}

}  // namespace

glm::vec3 SpriteColor::lit(const Lighting& lighting, int level) const {
    const float share = SpriteLight{.level = level}.share();
    return unlit ? albedo : albedo * (lighting.ambient + lighting.lights[0].color * share + glow);
}

std::optional<int> layers_as_drawn(const Placement& placement) {
    const auto drawn = drawn_colors(placement);
    if (!is_pixel_art(drawn)) return {};
    return (std::min(static_cast<int>(drawn.size()), most_drawn_colors) + colors_in_a_layer - 1) / colors_in_a_layer;
}

ShadedFrames shade_frames(const Placement& placement, int layers, std::span<const SpriteColor> given) {
    const auto drawn = drawn_colors(placement);
    const int room = layers * colors_in_a_layer;
    return is_pixel_art(drawn) ? shade_pixel_art(placement, drawn, room, given) : shade_model(placement, room, given);
}

}  // namespace lambent::gbc
