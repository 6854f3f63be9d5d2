#include "gbc/engines/lamp/shadows.h"

#include <algorithm>
#include <array>

namespace lambent::gbc::lamp {
namespace {

int mix_darkness(int straight, int diagonal, int quarters) {
    const int half = (straight + diagonal) / 2;
    return std::array{straight, (straight + half) / 2, half, (diagonal + half) / 2, diagonal}[quarters];
}

}  // namespace

int diagonal_quarters(int across, int down) {
    const auto [shorter, longer] = std::minmax(across, down);
    return (8 * shorter + longer) / (2 * longer);
}

Grid<std::uint8_t> cast_shadows(int cells, const std::function<bool(glm::ivec2)>& is_wall) {
    Grid<std::uint8_t> shadows(2 * cells + 1, 2 * cells + 1);
    for (const glm::ivec2 way : {glm::ivec2(1, 1), {-1, 1}, {1, -1}, {-1, -1}}) {
        Grid<int> passed(cells + 1, cells + 1);
        for (int y = 0; y <= cells; ++y) {
            for (int x = y == 0; x <= cells; ++x) {
                const int diagonal = passed(std::max(x - 1, 0), std::max(y - 1, 0));
                const int beside = x > 0 ? passed(x - 1, y) : diagonal, above = y > 0 ? passed(x, y - 1) : diagonal;
                int& own = passed(x, y) = darkness::total;
                std::uint8_t& shadow = shadows(cells + way.x * x, cells + way.y * y) = total_shadow;
                if (!is_wall(way * glm::ivec2(x, y))) {
                    const int mixed = mix_darkness(x > y ? beside : above, diagonal, diagonal_quarters(x, y));
                    if (mixed < darkness::full) shadow = (own = mixed) >> 4;
                } else if (const int least = std::min({beside, above, diagonal}); least < darkness::lights_walls) {
                    own = darkness::lit_wall;
                    shadow = 0;
                } else if (least <= darkness::lit_wall) {
                    own = darkness::dim_wall;
                    shadow = dim_wall_shadow;
                }
            }
        }
    }
    return shadows;
}

}  // namespace lambent::gbc::lamp
