#include "gbc/engines/lamp/pictures.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/parallel.h"
#include "gbc/hardware.h"

namespace lambent::gbc::lamp {
namespace {

constexpr glm::ivec2 whole_screen(screen_width, screen_height);

MapCell still_cell(const LampMap& map, const Room& room, glm::ivec2 place) {
    const MapCell held = room.cells.contains(place.x, place.y) ? room.cells(place.x, place.y) : map.blank();
    return held & cell::animated ? map.animations[held & cell::tile_bits].frames[0].cell : held;
}

int pixel_in_tile(glm::ivec2 pixel, MapCell held) {
    return (pixel.y % 8 * 8 + pixel.x % 8) ^ (held >> 8 & mirror_x ? 7 : 0) ^ (held >> 8 & mirror_y ? 56 : 0);
}

// A wall's own face is as deep as the cells that the console lights.
bool is_in_shadow(const Room& room, glm::vec2 pixel, glm::vec2 lamp) {
    constexpr float face_depth = 16;
    const float length = glm::distance(pixel, lamp);
    const auto is_wall_at = [&](float along) {
        return room.is_wall(glm::ivec2(glm::floor(glm::mix(pixel, lamp, along / length) / 8.F)));
    };
    float from = 0, to = length;
    while (from < face_depth && from < to && is_wall_at(from)) ++from;
    while (to > from && length - to < 2 * face_depth && is_wall_at(to)) --to;
    for (; from < to; ++from) {
        if (is_wall_at(from)) return true;
    }
    return false;
}

}  // namespace

glm::ivec2 camera_on(const Room& room, glm::ivec2 place) {
    return glm::max(
        glm::min(place - whole_screen / 2, 8 * glm::ivec2(room.cells.width, room.cells.height) - whole_screen), 0);
}

Grid<std::uint8_t> predict_screen(const LampMap& map, const Room& room, glm::ivec2 camera,
                                  std::span<const MovingLamp> lamps, bool by_day) {
    const Grid<CellLight> lights = map.light_on(room, lamps);
    Grid<std::uint8_t> screen(screen_width, screen_height);
    for (int i = 0; i < (screen_columns + 1) * (screen_rows + 1); ++i) {
        const glm::ivec2 place = camera / 8 + glm::ivec2(i % (screen_columns + 1), i / (screen_columns + 1));
        const MapCell held = still_cell(map, room, place);
        CellLight light = lights.contains(place.x, place.y) ? lights(place.x, place.y) : CellLight{};
        light.angle ^= (held & cell::flips) >> 8;
        const TileVariants& tile = map.lit.tiles[held & cell::tile_bits];
        const Variant variant = by_day ? tile.by_day : tile.under(light);
        for (int at = 0; at < tile_pixels; ++at) {
            const glm::ivec2 pixel = 8 * place + glm::ivec2(at % 8, at / 8), shown = pixel - camera;
            if (screen.contains(shown.x, shown.y))
                screen(shown.x, shown.y) = 4 * variant.palette + variant.pixels[pixel_in_tile(pixel, held)];
        }
    }
    return screen;
}

Picture exact_screen(const LampMap& map, const Room& room, glm::ivec2 camera, std::span<const MovingLamp> lamps,
                     glm::vec3 ambient) {
    std::vector<PointLight> points = room.fixed_lamps;
    for (const auto& [place, radius] : lamps)
        points.push_back({{place.x, -place.y, map.light.height}, static_cast<float>(radius)});
    const bool has_walls = std::ranges::any_of(room.cells.cells, [](MapCell held) { return held & cell::wall; });
    Picture picture(screen_width, screen_height);
    Lighting lighting{.ambient = ambient};
    for (int i = 0; i < screen_width * screen_height; ++i) {
        const glm::ivec2 pixel = camera + glm::ivec2(i % screen_width, i / screen_width);
        const MapCell held = still_cell(map, room, pixel / 8);
        if (held == map.blank()) continue;
        const glm::vec2 middle = glm::vec2(pixel) + 0.5F;
        lighting.lights.clear();
        for (PointLight point : points) {
            const glm::vec2 place(point.place.x, -point.place.y);
            if (glm::distance(place, middle) >= point.radius || (has_walls && is_in_shadow(room, middle, place)))
                continue;
            point.color = map.light.color;
            lighting.lights.push_back(point.at({middle.x, -middle.y}));
        }
        const Texel& texel = map.tileset.tiles[held & cell::tile_bits].texels[pixel_in_tile(pixel, held)];
        const glm::vec3 mirror(held >> 8 & mirror_x ? -1 : 1, held >> 8 & mirror_y ? -1 : 1, 1);
        picture.cells[i] = to_rgb8(shade(texel.albedo, texel.normal * mirror, {}, lighting));
    }
    return picture;
}

double pool_psnr(const LampMap& map, std::span<const Color15> colors) {
    constexpr int places = 12;
    Room open{.cells = map.rooms[0].cells};
    for (MapCell& held : open.cells.cells) held &= ~cell::wall;
    std::vector<Rgb8> shown_colors;
    for (const Color15 color : colors) shown_colors.push_back(displayed(color, map.lcd));
    std::array<glm::dvec2, places> sums{};  // of squares, and their count
    for_each_index(places, [&](std::size_t index) {
        // An even spread that shares no rhythm with the cells.
        const glm::vec2 share = glm::fract(0.5F + static_cast<float>(index) * glm::vec2(0.7548777F, 0.5698403F));
        const MovingLamp lamp{share * glm::vec2(8 * open.cells.width, 8 * open.cells.height), map.light.radius};
        const glm::ivec2 camera = camera_on(open, lamp.place);
        const auto shown = predict_screen(map, open, camera, {&lamp, 1}, false);
        const Picture exact = exact_screen(map, open, camera, {&lamp, 1}, map.light.ambient);
        for (int i = 0; i < screen_width * screen_height; ++i) {
            const glm::ivec2 pixel = camera + glm::ivec2(i % screen_width, i / screen_width);
            if (glm::length(glm::vec2(pixel - lamp.place) + 0.5F) >= static_cast<float>(lamp.radius) ||
                !open.cells.contains(pixel.x / 8, pixel.y / 8))
                continue;
            const Rgb8 a = shown_colors[shown.cells[i]], b = exact.cells[i];
            const glm::dvec3 gap(a.r - b.r, a.g - b.g, a.b - b.b);
            sums[index] += glm::dvec2(glm::dot(gap, gap), 3);
        }
    });
    glm::dvec2 total(1, 0);
    for (const glm::dvec2 sum : sums) total += sum;
    return 10 * std::log10(255.0 * 255 * total.y / total.x);
}

}  // namespace lambent::gbc::lamp
