#include "gbc/backdrop.h"

#include <fmt/format.h>

#include <cmath>

#include "base/error.h"

namespace lambent::gbc {
namespace {

std::uint16_t add_unlit_material(Subject& subject, std::string name) {
    subject.materials.push_back({std::move(name), {.unlit = true}});
    return static_cast<std::uint16_t>(subject.materials.size() - 1);
}

// Each view goes to `offset` in one of this size, over art that starts `art_offset` pixels further up and left.
Subject composed(Subject subject, glm::ivec2 size, glm::ivec2 offset, const Picture& art, glm::ivec2 art_offset,
                 bool fills_every_cell) {
    const std::uint16_t material = add_unlit_material(subject, "backdrop");
    subject.has_albedo = true;
    for (Surface& view : subject.views) {
        Surface wider(size.x, size.y);
        Grid<char> filled(size.x / 8, size.y / 8, static_cast<char>(fills_every_cell));
        for (int i = 0; i < std::ssize(view.cells); ++i) {
            const glm::ivec2 to = offset + glm::ivec2(i % view.width, i / view.width);
            if (!view.cells[i].covered()) continue;
            wider(to.x, to.y) = view.cells[i];
            filled(to.x / 8, to.y / 8) = 1;
        }
        for (int i = 0; i < std::ssize(wider.cells); ++i) {
            const int x = i % size.x, y = i / size.x;
            if (wider.cells[i].covered() || !filled(x / 8, y / 8)) continue;
            const Rgb8 color = art((x + art_offset.x) % art.width, (y + art_offset.y) % art.height);
            wider.cells[i] = {.albedo = to_linear(color), .coverage = 1, .material = material};
        }
        view = std::move(wider);
    }
    return subject;
}

}  // namespace

Subject on_backdrop(const Subject& subject, const Picture& art) {
    const glm::ivec2 screen(screen_width, screen_height), size(subject.views[0].width, subject.views[0].height);
    return composed(subject, screen, (screen - size) / 2, art, {0, 0}, true);
}

Subject with_backdrop_in_edges(const Subject& subject, const Picture& art, Cell corner) {
    const glm::ivec2 size(subject.views[0].width, subject.views[0].height);
    return composed(subject, (size + 7) / 8 * 8, {0, 0}, art, 8 * glm::ivec2(corner.column, corner.row), false);
}

void lock_colors(Subject& subject, std::span<const Rgb8> colors) {
    for (const Rgb8 color : colors) {
        const std::uint16_t material = add_unlit_material(subject, "locked");
        const glm::vec3 wanted = to_linear(color);
        bool is_there = false;
        for (Surface& view : subject.views) {
            for (Texel& texel : view.cells) {
                if (!texel.covered() || std::abs(texel.albedo.g - wanted.g) > 0.01F || to_rgb8(texel.albedo) != color)
                    continue;
                texel.material = material;
                is_there = true;
            }
        }
        if (is_there) continue;
        throw Error(fmt::format("no pixel has the locked colour {:02x}{:02x}{:02x}", color.r, color.g, color.b),
                    "give the colour exactly as it is in the image");
    }
}

}  // namespace lambent::gbc
