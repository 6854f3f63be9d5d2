#include "gbc_support/subjects.h"

#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <random>

namespace lambent::test {

Subject made_subject(const Shape& shape) {
    Subject subject{.materials = {{"plain"}}, .has_albedo = shape.colored};
    if (shape.colored) {
        subject.materials.push_back({"glossy", {.highlight = 0.5F, .tightness = 12}});
        subject.materials.push_back({"glowing", {.glow = 0.5F}});
        subject.materials.push_back({"unlit", {.unlit = true}});
    }
    constexpr std::array<glm::vec3, 4> albedos{
        {{0.8F, 0.2F, 0.1F}, {0.1F, 0.5F, 0.7F}, {0.2F, 0.7F, 0.1F}, {1, 1, 0.2F}}};
    std::mt19937 random(shape.seed);
    const auto bump = [&] { return shape.roughness * (static_cast<float>(random() % 2001) / 1000 - 1); };
    for (int view = 0; view < shape.views; ++view) {
        Surface& surface = subject.views.emplace_back(shape.width, shape.height);
        const auto turn = static_cast<float>(view) * 0.9F + static_cast<float>(shape.seed % 7);
        for (int y = 0; y < shape.height; ++y) {
            for (int x = 0; x < shape.width; ++x) {
                glm::vec2 place(static_cast<float>(2 * x + 1) / shape.width - 1,
                                1 - static_cast<float>(2 * y + 1) / shape.height);
                place /= shape.fills_frame ? 1.5F : 0.85F + 0.15F * std::sin(3 * std::atan2(place.y, place.x) + turn);
                const float depth = 1 - glm::dot(place, place);
                if (depth <= 0) continue;
                const glm::vec3 ripple{0.2F * std::sin(5 * place.x + turn) + bump(),
                                       0.2F * std::cos(4 * place.y - turn) + bump(), 0};
                Texel& texel = surface(x, y) = {glm::normalize(glm::vec3(place, std::sqrt(depth)) + ripple)};
                texel.coverage = 1;
                if (!shape.colored) continue;
                texel.material = place.y > 0.5F ? 3 : place.y < -0.5F ? 2 : place.x > 0.2F * std::sin(turn);
                texel.albedo = albedos[texel.material];
            }
        }
    }
    return subject;
}

}  // namespace lambent::test
