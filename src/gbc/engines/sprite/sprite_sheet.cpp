#include "gbc/engines/sprite/sprite_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/parallel.h"
#include "gbc/engines/shared/color/tiled_views.h"

namespace lambent::gbc {
namespace {

// A metasprite's offsets are signed bytes.
constexpr int widest_frame = 120;
// For a model or a painting. A third layer adds less than it takes from the game's other sprites.
constexpr int usual_layers = 2;

// Covers the pixels that `wanted` accepts, in bands from the top and then from the left, with no regard to any grid.
void cover(const SpritePixels& pixels, int height, auto wanted, auto add) {
    const auto any_in = [&](int left, int top, int columns, int rows) {
        for (int y = top; y < std::min(top + rows, pixels.height); ++y) {
            for (int x = left; x < left + columns; ++x) {
                if (pixels(x, y) != clear_pixel && wanted(pixels(x, y))) return true;
            }
        }
        return false;
    };
    for (int y = 0; y < pixels.height; ++y) {
        if (!any_in(0, y, pixels.width, 1)) continue;
        for (int x = 0; x < pixels.width; ++x) {
            if (!any_in(x, y, 1, height)) continue;
            add(y, x);
            x += 7;
        }
        y += height - 1;
    }
}

// Orders the colours so that each layer's lie close together, which takes the fewest sprites.
void group_colors(ShadedFrames& shaded, int height) {
    constexpr int sampled_frames = 8;
    const int count = static_cast<int>(shaded.colors.size());
    std::vector<int> slots(count);
    std::iota(slots.begin(), slots.end(), 0);
    const auto sprites = [&] {
        int sum = 0;
        for (const int frame : spread_views(static_cast<int>(shaded.frames.size()), sampled_frames)) {
            for (int i = 0; i < count / colors_in_a_layer * sprite_shadings; i += 2) {
                cover(
                    shaded.frames[frame][i % sprite_shadings], height,
                    [&](int color) { return slots[color] / colors_in_a_layer == i / sprite_shadings; },
                    [&](int /*y*/, int /*x*/) { ++sum; });
            }
        }
        return sum;
    };
    for (int best = sprites(), before = best + 1; best < before;) {
        before = best;
        for (int i = 0; i < count * count; ++i) {
            int &one = slots[i / count], &other = slots[i % count];
            if (one / colors_in_a_layer >= other / colors_in_a_layer) continue;
            std::swap(one, other);
            const int now = sprites();
            now < best ? void(best = now) : std::swap(one, other);
        }
    }
    const std::vector<SpriteColor> colors = shaded.colors;
    for (int i = 0; i < count; ++i) shaded.colors[slots[i]] = colors[i];
    for (auto& frame : shaded.frames) {
        for (SpritePixels& pixels : frame) {
            for (std::int16_t& color : pixels.cells)
                color = static_cast<std::int16_t>(color == clear_pixel ? color : slots[color]);
        }
    }
}

Metasprite metasprite_of(const SpritePixels& pixels, int height, int layers) {
    Metasprite metasprite;
    std::vector<TilePixels> tiles;
    for (int layer = 0; layer < layers; ++layer) {
        const auto in_layer = [&](int color) { return color != clear_pixel && color / colors_in_a_layer == layer; };
        cover(pixels, height, in_layer, [&](int top, int left) {
            metasprite.pieces.push_back({top, left, layer});
            for (int i = 0; i < 8 * height; ++i) {
                if (i % 64 == 0) tiles.emplace_back();
                const int x = left + i % 8, y = top + i / 8;
                if (pixels.contains(x, y) && in_layer(pixels(x, y)))
                    tiles.back()[i % 64] = 1 + pixels(x, y) % colors_in_a_layer;
            }
        });
    }
    metasprite.tiles = tile_bytes(tiles);
    return metasprite;
}

int side_by_side(const Metasprite& metasprite, int height) {
    std::ptrdiff_t most = 0;
    for (const Metasprite::Piece& piece : metasprite.pieces) {
        most = std::max(most, std::ranges::count_if(metasprite.pieces, [&](const Metasprite::Piece& other) {
                            return other.y <= piece.y && piece.y < other.y + height;
                        }));
    }
    return static_cast<int>(most);
}

}  // namespace

SpriteSheet::SpriteSheet(const Placement& placement, int sprite_height, std::optional<int> layers, int most_layers,
                         std::span<const SpriteColor> given_colors)
    : sprite_height_(sprite_height) {
    const Surface& first = placement.subject().views[0];
    if (std::max(first.width, first.height) > widest_frame) {
        throw Error(fmt::format("its frames are {}x{}, and a sprite's can be {}x{}", first.width, first.height,
                                widest_frame, widest_frame),
                    "cut a sheet into frames with --frame, or make it smaller with --size");
    }
    const auto fits = [&] {
        return most_sprites_ <= gbc::most_sprites && most_side_by_side_ <= most_sprites_on_a_line;
    };
    cut(placement, layers.value_or(std::min(layers_as_drawn(placement).value_or(usual_layers), most_layers)),
        given_colors);
    while (!fits() && !layers && layers_ > 1) cut(placement, layers_ - 1, {});
    if (fits()) return;
    throw Error(fmt::format("a frame needs {} sprites, {} side by side, and the console has {} and {}", most_sprites_,
                            most_side_by_side_, gbc::most_sprites, most_sprites_on_a_line),
                "make it smaller with --size, give it fewer --layers, or export it with --tall-sprites");
}

void SpriteSheet::cut(const Placement& placement, int layers, std::span<const SpriteColor> given_colors) {
    layers_ = layers;
    shaded_ = shade_frames(placement, layers, given_colors);
    shaded_.colors.resize(layers * colors_in_a_layer);
    if (given_colors.empty()) group_colors(shaded_, sprite_height_);
    metasprites_.resize(shaded_.frames.size());
    for_each_index(metasprites_.size(), [&](std::size_t frame) {
        for (int shading = 0; shading < sprite_shadings; ++shading)
            metasprites_[frame][shading] = metasprite_of(shaded_.frames[frame][shading], sprite_height_, layers);
    });
    most_sprites_ = most_side_by_side_ = 0;
    for (const auto& frame : metasprites_) {
        for (const Metasprite& metasprite : frame) {
            most_sprites_ = std::max(most_sprites_, static_cast<int>(metasprite.pieces.size()));
            most_side_by_side_ = std::max(most_side_by_side_, side_by_side(metasprite, sprite_height_));
        }
    }
}

std::vector<Color15> SpriteSheet::palettes(const Lighting& lighting, Lcd lcd, int level) const {
    std::vector<Color15> colors;
    for (const SpriteColor& color : shaded_.colors) {
        if (colors.size() % palette_colors == 0) colors.push_back(0);
        colors.push_back(nearest_color(color.lit(lighting, level), lcd));
    }
    return colors;
}

}  // namespace lambent::gbc
