#include "gbc/engines/sprite/drawn_shading.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

namespace lambent::gbc {
namespace {

// What a colour would be in shadow, and in a highlight.
constexpr float shadow_share = 0.38F, highlight_share = 2.4F;
// The shares of a frame's pixels that are in shadow, and in a highlight. More shows the direction better, and keeps
// less of the drawing. A colour whose stand-in has another hue gets only the narrow share.
constexpr float wide_shadow = 0.36F, narrow_shadow = 0.14F, highlight_width = 0.09F;
// A stand-in this near to the true shadow, in even_color's units, has the same hue.
constexpr float close_enough = 0.16F;
// Flatter normals than this are never shaded, however few steeper ones there are.
constexpr float least_slope = 0.08F;
constexpr float darkest_luminance = 0.025F;
constexpr std::size_t largest_detail = 4;  // pixels

constexpr std::array<glm::ivec2, 4> four_neighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

glm::vec3 even_color(glm::vec3 linear) { return glm::sqrt(glm::min(linear, 1.F)); }

// The colours that stand in for one in shadow and in a highlight. Either may be itself.
struct StandIns {
    int shadow = 0, highlight = 0;
    bool has_true_shadow = false;
};

bool takes_shading(const SpriteColor& color) { return !color.unlit && color.glow < 0.5F; }

std::pair<int, float> nearest_to(std::span<const SpriteColor> colors, int from, float share) {
    const float own = luminance(colors[from].albedo);
    std::pair<int, float> best{from, 9};
    for (int i = 0; i < std::ssize(colors); ++i) {
        const float ratio = luminance(colors[i].albedo) / std::max(own, 1e-4F);
        if (!takes_shading(colors[i]) || (share < 1 ? ratio > 0.8F : ratio < 1.25F)) continue;
        const float apart = glm::distance(even_color(colors[i].albedo), even_color(colors[from].albedo * share));
        if (apart < best.second) best = {i, apart};
    }
    return best;
}

std::vector<StandIns> choose_stand_ins(std::span<const SpriteColor> colors, int drawn) {
    std::vector<StandIns> all;
    for (int i = 0; i < drawn; ++i) {
        StandIns& own = all.emplace_back(StandIns{i, i});
        const auto [shadow, apart] = nearest_to(colors, i, shadow_share);
        if (!takes_shading(colors[i]) || shadow == i) continue;
        own = {shadow, i, apart < close_enough};
        if (!own.has_true_shadow) own.highlight = nearest_to(colors, i, highlight_share).first;
    }
    return all;
}

// Each goes where the best stand-in is furthest off, over the most pixels.
void add_shadow_colors(ShadedFrames& shaded, int room) {
    std::vector<float> pixels(shaded.colors.size());
    for (const auto& frame : shaded.frames) {
        for (const int color : frame[overhead_shading].cells) {
            if (color != clear_pixel) pixels[color] += 1;
        }
    }
    while (std::ssize(shaded.colors) < room) {
        std::pair<float, int> neediest{0, -1};
        for (int i = 0; i < std::ssize(pixels); ++i) {
            if (!takes_shading(shaded.colors[i]) || luminance(shaded.colors[i].albedo) < darkest_luminance) continue;
            const float apart = std::min(nearest_to(shaded.colors, i, shadow_share).second, 1.F);
            if (apart > 0.01F) neediest = std::max(neediest, {apart * pixels[i], i});
        }
        if (neediest.second < 0) return;
        shaded.colors.push_back({shaded.colors[neediest.second].albedo * shadow_share});
    }
}

// Marks each small patch of one colour.
Grid<char> find_details(const SpritePixels& drawn) {
    Grid<char> seen(drawn.width, drawn.height), details = seen;
    for (int i = 0; i < std::ssize(drawn.cells); ++i) {
        if (seen.cells[i] || drawn.cells[i] == clear_pixel) continue;
        seen.cells[i] = 1;
        std::vector<glm::ivec2> patch{{i % drawn.width, i / drawn.width}};
        bool is_inside = true;
        for (std::size_t next = 0; next < patch.size(); ++next) {
            for (const glm::ivec2 step : four_neighbours) {
                const glm::ivec2 to = patch[next] + step;
                const int color = drawn.contains(to.x, to.y) ? drawn(to.x, to.y) : clear_pixel;
                is_inside &= color != clear_pixel;
                if (color == drawn.cells[i] && !std::exchange(seen(to.x, to.y), 1)) patch.push_back(to);
            }
        }
        for (const glm::ivec2 place : patch) details(place.x, place.y) = is_inside && patch.size() <= largest_detail;
    }
    return details;
}

class FrameShader {
public:
    FrameShader(const Surface& surface, const SpritePixels& drawn, std::span<const StandIns> stand_ins)
        : surface_(surface), drawn_(drawn), stand_ins_(stand_ins), details_(find_details(drawn)) {
        for (int i = 0; i < std::ssize(drawn.cells); ++i) {
            const int color = drawn.cells[i];
            if (color != clear_pixel && !details_.cells[i] && stand_ins[color].shadow != color) open_.push_back(i);
        }
    }

    SpritePixels lit_from(glm::vec2 direction) const {
        const auto facing = [&](int i) { return glm::dot(glm::vec2(surface_.cells[i].normal), direction); };
        std::vector<int> order = open_;
        std::ranges::stable_sort(order, {}, facing);
        SpritePixels pixels = drawn_;
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            const int i = order[rank];
            const StandIns& own = stand_ins_[drawn_.cells[i]];
            // Pixels that face the light alike are shaded alike, or an edge would stop half way along.
            const auto first = std::ranges::lower_bound(order, facing(i), {}, facing);
            const auto end = std::ranges::upper_bound(order, facing(i), {}, facing);
            const float place = (static_cast<float>(first - order.begin()) + 0.5F * (end - first)) / order.size();
            int color = drawn_.cells[i];
            if (facing(i) < -least_slope && place < (own.has_true_shadow ? wide_shadow : narrow_shadow))
                color = own.shadow;
            if (facing(i) > least_slope && place > 1 - highlight_width) color = own.highlight;
            if (!would_hide_detail(i, color)) pixels.cells[i] = static_cast<std::int16_t>(color);
        }
        remove_specks(pixels);
        return pixels;
    }

private:
    bool any_neighbour(int i, auto test) const {
        return std::ranges::any_of(four_neighbours, [&](glm::ivec2 step) {
            const int x = i % drawn_.width + step.x, y = i / drawn_.width + step.y;
            return drawn_.contains(x, y) && test(y * drawn_.width + x);
        });
    }

    bool would_hide_detail(int i, int color) const {
        return any_neighbour(i, [&](int other) { return details_.cells[other] && drawn_.cells[other] == color; });
    }

    // A changed pixel with no neighbour of its colour reads as dirt.
    void remove_specks(SpritePixels& pixels) const {
        const SpritePixels before = pixels;
        for (const int i : open_) {
            if (!any_neighbour(i, [&](int other) { return before.cells[other] == before.cells[i]; }))
                pixels.cells[i] = drawn_.cells[i];
        }
    }

    const Surface& surface_;
    const SpritePixels& drawn_;
    std::span<const StandIns> stand_ins_;
    Grid<char> details_;
    std::vector<int> open_;  // the pixels that may change
};

}  // namespace

void shade_as_drawn(const Subject& subject, int room, ShadedFrames& shaded) {
    const int drawn = static_cast<int>(shaded.colors.size());
    add_shadow_colors(shaded, room);
    const std::vector<StandIns> stand_ins = choose_stand_ins(shaded.colors, drawn);
    for (std::size_t view = 0; view < shaded.frames.size(); ++view) {
        auto& frame = shaded.frames[view];
        const FrameShader shader(subject.views[view], frame[overhead_shading], stand_ins);
        for (int direction = 0; direction < SpriteLight::directions; ++direction) {
            const float angle = static_cast<float>(direction) * radians_per_step * 256 / SpriteLight::directions;
            frame[direction] = shader.lit_from({std::cos(angle), std::sin(angle)});
        }
    }
}

}  // namespace lambent::gbc
