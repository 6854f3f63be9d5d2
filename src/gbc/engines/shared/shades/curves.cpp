#include "gbc/engines/shared/shades/curves.h"

#include <glm/geometric.hpp>

#include "gbc/engines/shared/environment_cell.h"

namespace lambent::gbc {

Curves::Curves(const Subject& subject, const Lighting& lighting, const Ramp& ramp)
    : glosses_(subject, lighting),
      environment_(lighting.environment),
      bottom_(ramp.cosine_of(0)),
      top_(ramp.cosine_of(3)) {
    for (const Gloss& gloss : glosses_.kinds()) strongest_ = std::max(strongest_, gloss.strength);
    for (int i = 0; environment_ && i < EnvironmentCell::table_size; ++i) {
        brightest_ = std::max(brightest_, luminance(EnvironmentCell::light_at(*environment_, i)));
    }
}

float Curves::peak(int gloss) const {
    return (1 - diffuse_share()) * (top_ - bottom_) * glosses_.kinds()[gloss].strength / strongest_;
}

float Curves::place_of(glm::vec3 environment_light) const {
    return bottom_ + (top_ - bottom_) * std::sqrt(std::min(luminance(environment_light) / brightest_, 1.F));
}

glm::vec3 Curves::environment_light_near(float place) const {
    glm::vec3 sum{0};
    for (int i = 0; i < EnvironmentCell::table_size; ++i) {
        const glm::vec3 light = EnvironmentCell::light_at(*environment_, i);
        sum += light / (0.01F + (place_of(light) - place) * (place_of(light) - place));
    }
    const float share = (place - bottom_) / (top_ - bottom_);
    return sum * (brightest_ * share * share / std::max(luminance(sum), 1e-9F));
}

float Curves::place(glm::vec4 response, int gloss, glm::vec3 light, int azimuth) const {
    const float linear = glm::dot(response, glm::vec4(light, 1));
    if (!environment_ && gloss == Glosses::none) return linear;
    const glm::vec3 normal = normal_of(response);
    if (environment_) {
        const glm::vec2 turn(static_cast<float>(azimuth - first_azimuth) / 256, 0);
        return place_of(environment_->light_at(environment_->place_of(normal) - turn)) + response.w;
    }
    const float cosine = glm::dot(normal, glm::normalize(light + glm::vec3(0, 0, 1)));
    const float tightness = glosses_.kinds()[gloss].tightness;
    // Most pixels are so far from the highlight that they get under a thousandth of it.
    constexpr float faintest_exponent = 7;
    return tightness * (1 - cosine) > faintest_exponent ? linear
                                                        : linear + peak(gloss) * highlight_term(cosine, tightness);
}

}  // namespace lambent::gbc
