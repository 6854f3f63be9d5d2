#include "gbstudio/shaded_sprite.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gbc/engines/sprite/drawn_shading.h"
#include "import/image/made_normals.h"

namespace lambent::gbstudio {
namespace {

using gbc::clear_pixel, gbc::SpritePixels;

// A sprite's palette may change from scene to scene, so it is shaded as these. The first is in shadow as the second.
constexpr std::array<std::uint8_t, 3> sprite_greys{240, 150, 24};

// As GB Studio reads it: bright green and magenta are clear.
int sprite_color_of(glm::u8vec4 pixel) {
    const bool is_key = (pixel.g > 249 && pixel.r < 180 && pixel.b < 20) || (pixel.b >= 200 && pixel.g < 20);
    return is_key || pixel.a < 200 ? clear_pixel : (pixel.g < 205) + (pixel.g < 130);
}

SpritePixels compose(const Sprite& sprite, const std::vector<Sprite::Piece>& pieces, const Image& image) {
    SpritePixels canvas(sprite.canvas.x, sprite.canvas.y, clear_pixel);
    for (const auto& [place, slice, flip_x, flip_y] : pieces) {
        for (int i = 0; i < 8 * sprite.piece_height; ++i) {
            const glm::ivec2 step(i % 8, i / 8), to = place + step;
            const glm::ivec2 from = slice + (step ^ glm::ivec2(flip_x ? 7 : 0, flip_y ? sprite.piece_height - 1 : 0));
            if (!canvas.contains(to.x, to.y) || from != glm::clamp(from, {0, 0}, image.size() - 1)) continue;
            const int color = sprite_color_of(image.srgb(from.x, from.y));
            if (color != clear_pixel) canvas(to.x, to.y) = static_cast<std::int16_t>(color);
        }
    }
    return canvas;
}

SpritePixels cut_down(const SpritePixels& canvas, bool mirrors) {
    glm::ivec2 first(canvas.width, canvas.height), end(0);
    for (int i = 0; i < std::ssize(canvas.cells); ++i) {
        if (canvas.cells[i] == clear_pixel) continue;
        const glm::ivec2 place(i % canvas.width, i / canvas.width);
        first = glm::min(first, place);
        end = glm::max(end, place + 1);
    }
    SpritePixels cut(std::max(end.x - first.x, 0), std::max(end.y - first.y, 0));
    for (int y = 0; y < cut.height; ++y) {
        for (int x = 0; x < cut.width; ++x) cut(x, y) = canvas(mirrors ? end.x - 1 - x : first.x + x, first.y + y);
    }
    return cut;
}

std::string digits_of(const SpritePixels& pixels) {
    std::string digits;
    for (int i = 0; i < std::ssize(pixels.cells); ++i) {
        digits += static_cast<char>('1' + pixels.cells[i]);
        if ((i + 1) % pixels.width == 0) digits += '/';
    }
    return digits;
}

Surface with_made_normals(const SpritePixels& drawn, float depth) {
    Image::Bytes8 greys;
    for (const int color : drawn.cells)
        greys.push_back(color == clear_pixel ? glm::u8vec4(0) : glm::u8vec4(glm::u8vec3(sprite_greys[color]), 255));
    const Rect whole{{0, 0}, {drawn.width, drawn.height}};
    const Image normals = make_normals({drawn.width, drawn.height, greys}, {&whole, 1}, ArtKind::frame, depth);
    Surface surface(drawn.width, drawn.height);
    for (int i = 0; i < std::ssize(surface.cells); ++i)
        surface.cells[i].normal = 2.F * glm::vec3(normals(i % drawn.width, i / drawn.width)) - 1.F;
    return surface;
}

}  // namespace

ShadedSprite::ShadedSprite(const Sprite& sprite, const Image& image, float depth) : id(sprite.id) {
    for (const auto& pieces : sprite.frames) {
        const SpritePixels canvas = compose(sprite, pieces, image);
        for (const bool mirrors : {false, true}) {
            const SpritePixels drawn = cut_down(canvas, mirrors);
            if (drawn.cells.empty()) continue;
            const auto [picture, is_new] = pictures.try_emplace(digits_of(drawn));
            if (!is_new) continue;
            gbc::ShadedFrames shaded;
            for (const std::uint8_t grey : sprite_greys) shaded.colors.push_back({to_linear({grey, grey, grey})});
            shaded.frames.emplace_back()[gbc::overhead_shading] = drawn;
            gbc::shade_as_drawn({.views = {with_made_normals(drawn, depth)}}, gbc::colors_in_a_layer, shaded);
            for (std::size_t way = 0; way < picture->second.size(); ++way)
                picture->second[way] = digits_of(shaded.frames[0][way]);
        }
    }
}

}  // namespace lambent::gbstudio
