#include "pictures.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "gbc/build.h"
#include "gbc/engines/lamp/lamp_map.h"
#include "n64/prediction.h"

namespace lambent::studio {
namespace {

// At the picture's edge, the light is level with the subject.
constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
constexpr int n64_views = 24;
// A draft traces a sixteenth of the rays, so that it keeps up with a finger.
constexpr int draft_step = 4;

struct N64Tracers {
    explicit N64Tracers(const n64::Compiled& compiled)
        : full_model(compiled.model.materials, compiled.model.meshes), predictor(compiled) {}

    RayScene full_model;
    n64::Predictor predictor;
};

gbc::Pose gbc_pose(const gbc::Rom& rom, const Viewpoint& at) {
    if (rom.lamp_map) {
        // The picture stands for the whole room, and the camera follows the lamp.
        const auto& cells = rom.lamp_map->rooms.at(at.view).cells;
        const glm::vec2 last_pixel(8 * cells.width - 1, 8 * cells.height - 1);
        return {.view = at.view, .scroll = last_pixel * glm::vec2(1 + at.light.x, 1 - at.light.y) / 2.F};
    }
    const float zenith = quarter_turn * std::clamp(glm::length(at.light), 0.02F, 1.F);
    return {at.view, gbc::LightAngles::towards(direction_at(std::atan2(at.light.y, at.light.x), zenith))};
}

PicturePair gbc_pictures(const gbc::Rom& rom, const Viewpoint& at) {
    const gbc::Pose pose = gbc_pose(rom, at);
    const Grid<gbc::Color15> screen = rom.predict(pose);
    PicturePair pair{rom.exact(pose), {screen.width, screen.height}};
    std::ranges::transform(screen.cells, pair.shown.cells.begin(),
                           [&](gbc::Color15 color) { return gbc::displayed(color, rom.lcd); });
    return pair;
}

PicturePair n64_pictures(const n64::Compiled& compiled, const N64Tracers& tracers, const Viewpoint& at) {
    console::Pose pose = n64::pose_turned(compiled, static_cast<float>(at.view) / n64_views);
    if (!compiled.scenery) {
        pose.light_azimuth = pose.camera_azimuth + quarter_turn * at.light.x;
        pose.light_elevation = quarter_turn * at.light.y;
    }
    const int step = at.is_draft ? draft_step : 1;
    return {n64::trace_reference(compiled, tracers.full_model, pose, step).picture,
            tracers.predictor.picture(pose, step)};
}

}  // namespace

int view_count(const Compilation& compilation) {
    if (compilation.n64) return n64_views;
    return static_cast<int>(compilation.report.number(compilation.gbc->lamp_map ? "rooms" : "views"));
}

std::optional<glm::vec2> first_light(const Compilation& compilation) {
    if (compilation.n64) {
        if (compilation.n64->scenery) return {};
        const console::Pose& pose = compilation.n64->presentation.pose;
        return glm::vec2(pose.light_azimuth - pose.camera_azimuth, pose.light_elevation) / quarter_turn;
    }
    if (compilation.gbc->lamp_map) return glm::vec2(0);
    const float azimuth = gbc::first_azimuth * gbc::radians_per_step;
    return glm::vec2(std::cos(azimuth), std::sin(azimuth)) *
           (compilation.gbc->zenith * gbc::radians_per_step / quarter_turn);
}

Painter painter_for(const Compilation& compilation) {
    if (compilation.gbc) return [rom = compilation.gbc](const Viewpoint& at) { return gbc_pictures(*rom, at); };
    return [compiled = compilation.n64, tracers = std::make_shared<N64Tracers>(*compilation.n64)](const Viewpoint& at) {
        return n64_pictures(*compiled, *tracers, at);
    };
}

}  // namespace lambent::studio
