#include "gbc_support/lamp_play.h"

#include <glm/geometric.hpp>

namespace lambent::test {

int square_walk(int frame) { return std::array{button::right, button::down, button::left, button::up}[frame / 48 % 4]; }

double pool_psnr_against_formula(const TileMap& drawn, std::span<const Screenshot> screens,
                                 std::span<const MapSettings> settings) {
    constexpr float radius = 48, height = 16;
    constexpr glm::vec3 ambient(0.035F, 0.04F, 0.075F), lamp(1.7F, 1.25F, 0.7F);
    double squares = 0, count = 0;
    for (std::size_t shot = 0; shot < screens.size(); ++shot) {
        const Screenshot& screen = screens[shot];
        for (int i = 0; i < std::ssize(screen.cells); ++i) {
            const glm::ivec2 pixel = settings[shot].camera + glm::ivec2(i % screen.width, i / screen.width);
            const glm::vec2 across = glm::vec2(settings[shot].lamps[0].place - pixel) - 0.5F;
            const float left = 1 - glm::dot(across, across) / (radius * radius);
            if (left <= 0) continue;
            const Texel& texel = drawn.tiles[drawn.rooms[0].tiles(pixel.x / 8, pixel.y / 8)](pixel.x % 8, pixel.y % 8);
            const float facing =
                std::max(0.F, glm::dot(texel.normal, glm::normalize(glm::vec3(across.x, -across.y, height))));
            const Rgb8 exact = to_rgb8(texel.albedo * (ambient + lamp * left * left * facing)),
                       shown = gbc::displayed(screen.cells[i], Lcd::raw);
            for (const int gap : {exact.r - shown.r, exact.g - shown.g, exact.b - shown.b}) squares += gap * gap;
            count += 3;
        }
    }
    return 10 * std::log10(255 * 255 * count / squares);
}

}  // namespace lambent::test
