#include "gbc/presets.h"

#include <cmath>

namespace lambent::gbc {
namespace {

constexpr Rgb8 night_blue{0x18, 0x14, 0x28};

struct Mood {
    glm::vec3 light, ambient;
};
constexpr Mood sunset{{1, 0.56F, 0.22F}, {0.09F, 0.06F, 0.19F}};
constexpr Mood moonlight{{0.4F, 0.62F, 1}, {0.02F, 0.03F, 0.07F}};

int steps_of(float degrees) { return static_cast<int>(std::lround(degrees * 256 / 360)); }

Lighting lighting_of(const Project& project, std::shared_ptr<const Environment> environment) {
    Lighting lighting{
        .toon_bands = project.gbc.toon_bands, .rim = project.gbc.rim, .environment = std::move(environment)};
    lighting.lights[0].color = project.light.color.value_or(lighting.lights[0].color);
    lighting.ambient = project.light.ambient.value_or(lighting.ambient);
    lighting.highlight = project.light.highlight.value_or(lighting.highlight);
    lighting.tightness = project.light.tightness.value_or(lighting.tightness);
    if (project.gbc.second_light)
        lighting.lights.push_back({.color = *project.gbc.second_light, .gives_highlights = false});
    if (lighting.environment) lighting.lights.clear();
    return lighting;
}

}  // namespace

Presets::Presets(const Project& project, std::shared_ptr<const Environment> environment)
    : presets_{lighting_of(project, std::move(environment))},
      tints_{glm::vec3(1), sunset.light, moonlight.light},
      second_{steps_of(project.gbc.second_azimuth), steps_of(90 - project.gbc.second_elevation)},
      lcd_(project.gbc.lcd.value_or(project.light.look == Look::classic ? Lcd::raw : Lcd::corrected)),
      background_(to_linear(project.light.background.value_or(night_blue))) {
    const Lighting first = presets_[0];
    for (const Mood& mood : {sunset, moonlight}) {
        Lighting& preset = presets_.emplace_back(first);
        if (first.environment) continue;
        preset.lights[0].color = mood.light;
        preset.ambient = mood.ambient;
    }
    if (!first.environment) presets_.emplace_back(first).toon_bands = first.toon_bands ? 0 : 3;
}

Lighting Presets::at(const Pose& pose) const {
    Lighting lighting = presets_[pose.preset];
    lighting.environment_turn = static_cast<float>(pose.light.azimuth - first_azimuth) / 256;
    if (!lighting.lights.empty()) lighting.lights[0].direction = pose.light.direction();
    if (lighting.lights.size() > 1) lighting.lights[1].direction = second_light(pose.light).direction();
    return lighting;
}

}  // namespace lambent::gbc
