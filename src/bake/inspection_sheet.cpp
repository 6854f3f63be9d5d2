#include "bake/inspection_sheet.h"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

namespace lambent {
namespace {

constexpr std::array sheet_columns{"normals", "albedo", "materials", "occlusion", "lighting"};
constexpr Rgb8 sheet_paper{24, 24, 32};
constexpr Rgb8 sheet_empty{52, 52, 64};
constexpr Rgb8 sheet_ink{230, 230, 235};
constexpr int sheet_gap = 8;
constexpr int text_scale = 2;
constexpr int text_line = 12 * text_scale;

void fill_box(Picture& picture, glm::ivec2 from, glm::ivec2 to, Rgb8 color) {
    for (int y = from.y; y < std::min(to.y, picture.height); ++y) {
        for (int x = from.x; x < std::min(to.x, picture.width); ++x) picture(x, y) = color;
    }
}

void draw_label(Picture& picture, glm::ivec2 at, std::string text) {
    text.resize(std::min<std::size_t>(text.size(), 60));
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    // The font gives each stroke as four corners of x, y, z and a colour.
    std::vector<std::array<glm::vec4, 4>> strokes(16 * text.size());
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(), strokes.size() * sizeof strokes[0]));
    for (const auto& corners : strokes) {
        fill_box(picture, at + text_scale * glm::ivec2(corners[0]), at + text_scale * glm::ivec2(corners[2]),
                 sheet_ink);
    }
}

// Hues a golden angle apart.
Rgb8 material_color(int material) {
    const glm::vec3 wave = glm::cos(2.4F * material + glm::vec3(0, 2.094F, 4.189F));
    return to_rgb8((material % 2 == 0 ? 0.9F : 0.6F) * glm::pow(0.55F + 0.45F * wave, glm::vec3(2)));
}

std::array<Rgb8, sheet_columns.size()> sheet_colors(const Subject& subject, const Texel& texel,
                                                    const Lighting& lighting) {
    const glm::u8vec3 normal(127.5F * texel.normal + 128.F);
    return {Rgb8{normal.x, normal.y, normal.z}, to_rgb8(texel.albedo), material_color(texel.material),
            to_rgb8(glm::vec3(texel.occlusion)),
            to_rgb8(shade(texel.albedo, texel.normal, subject.materials[texel.material].finish, lighting))};
}

}  // namespace

Picture inspection_sheet(const Subject& subject, const Lighting& lighting) {
    constexpr int most_rows = 4, most_keys = 24, panel_side = 320, narrowest_column = 120;
    const glm::ivec2 view_size(subject.views[0].width, subject.views[0].height);
    const int zoom = std::max(panel_side / std::max(view_size.x, view_size.y), 1);
    const glm::ivec2 step = glm::max(zoom * view_size, glm::ivec2(narrowest_column, 0)) + sheet_gap;
    const int views = static_cast<int>(subject.views.size()), rows = std::min(views, most_rows);
    const int keys = std::min(static_cast<int>(subject.materials.size()), most_keys);
    const glm::ivec2 start(sheet_gap, sheet_gap + text_line);
    Picture sheet(start.x + step.x * sheet_columns.size(), start.y + step.y * rows + text_line * keys, sheet_paper);
    for (int column = 0; column < std::ssize(sheet_columns); ++column) {
        draw_label(sheet, {start.x + step.x * column, sheet_gap}, sheet_columns[column]);
    }
    for (int row = 0; row < rows; ++row) {
        // Steps of a fifth of a turn show more than quarters, which come in mirrored pairs.
        const Surface& view = subject.views[views > most_rows ? row * views / (most_rows + 1) : row];
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) {
                const auto colors = sheet_colors(subject, view(x, y), lighting);
                for (int column = 0; column < std::ssize(colors); ++column) {
                    const glm::ivec2 at = start + step * glm::ivec2(column, row) + zoom * glm::ivec2(x, y);
                    fill_box(sheet, at, at + zoom, view(x, y).covered() ? colors[column] : sheet_empty);
                }
            }
        }
    }
    for (int key = 0; key < keys; ++key) {
        const glm::ivec2 at(start.x, start.y + step.y * rows + text_line * key);
        fill_box(sheet, at, at + 2 * sheet_gap, material_color(key));
        const Material& material = subject.materials[key];
        draw_label(sheet, at + glm::ivec2(text_line, 0), material.name + (material.finish.unlit ? " (unlit)" : ""));
    }
    return sheet;
}

}  // namespace lambent
