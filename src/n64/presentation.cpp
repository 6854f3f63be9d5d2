#include "n64/presentation.h"

#include <algorithm>

#include "base/error.h"
#include "base/pose.h"
#include "formats/memory_map.h"
#include "shading/lambent_shade.h"

namespace lambent::n64 {
namespace {

// Stronger lamps wash out the relief near them. Longer ranges reach more vertices, each of which costs the CPU time.
constexpr float scene_lamp_strength = 2.6F, scene_lamp_range = 0.36F;
// A building's share of the distance that would frame it. Nearer shows more of its relief, and cuts off more of it.
constexpr float building_nearness = 0.72F;
// From the screen's centre, as a share of its size. The rest is a margin for televisions that hide their edges.
constexpr float framed_reach = 0.46F;

// The least distance from which each vertex's circle about the y axis lies within the screen, less a margin.
float framing_distance(const Model& model, float focal_length, float elevation) {
    const float slope_x = framed_reach * console::screen_width / focal_length;
    const float slope_y = framed_reach * console::screen_height / focal_length;
    const float rise = std::sin(elevation), run = std::cos(elevation);
    float distance = 1.1F;
    visit_places(model, [&](glm::vec3 place) {
        const float radius = std::hypot(place.x, place.z), y = place.y;
        distance = std::max(distance, y * rise + radius * std::hypot(run, 1 / slope_x));
        for (const float z : {-radius, radius}) {
            distance = std::max(distance, y * rise + z * run + std::abs(y * run - z * rise) / slope_y);
        }
    });
    return distance;
}

// In radians. A project file's list of tilts is for the Game Boy's rows, and the first serves here.
float camera_elevation(const Project& project, float usual) {
    const std::vector<float>& tilts = project.input.tilt;
    if (tilts.empty()) return usual;
    if (tilts.size() > 1 && project.flags.contains("tilt")) {
        throw UsageError("--tilt has two angles, and a Nintendo 64 ROM starts from one", "give one angle");
    }
    return console::wrapped(glm::radians(tilts[0]));
}

std::vector<console::Lamp> circling_lamps(int count) {
    constexpr std::array<console::Vector, 4> colors{
        {{2, 0.7F, 0.15F}, {0.15F, 0.7F, 2}, {0.3F, 1.6F, 0.3F}, {1.6F, 0.2F, 1.2F}}};
    constexpr std::array<float, 4> heights{0.3F, -0.2F, 0.6F, -0.5F};
    std::vector<console::Lamp> lamps;
    lamps.reserve(count);
    for (int i = 0; i < count; ++i) {
        lamps.push_back({{0, heights[i], 0}, 1.15F, 1 + 2 * console::pi * i / count, colors[i], 1.6F});
    }
    return lamps;
}

// The brightest of the model's point lights, swaying a little. Files disagree about units, so all are made as bright.
std::vector<console::Lamp> lamps_of(const Model& model, std::size_t most) {
    std::vector<SceneLight> lights = model.lights;
    std::erase_if(lights, [](const SceneLight& light) {
        return light.kind != SceneLight::Kind::point || luminance(light.color) <= 0 || glm::length(light.position) > 2;
    });
    std::ranges::stable_sort(lights, std::greater(), [](const SceneLight& light) { return luminance(light.color); });
    std::vector<console::Lamp> lamps;
    for (const SceneLight& light : std::span(lights).first(std::min(most, lights.size()))) {
        const glm::vec3 color =
            scene_lamp_strength * light.color / std::max({light.color.r, light.color.g, light.color.b});
        lamps.push_back({to_console(light.position), 0.05F, 1.7F * static_cast<float>(lamps.size()), to_console(color),
                         scene_lamp_range});
    }
    return lamps;
}

}  // namespace

Presentation present_scene(const Model& model, const Sky& sky, bool is_building, const Project& project) {
    Presentation presentation{.focal_length = 300,
                              .lamps = lamps_of(model, project.n64.lamps.value_or(LAMBENT_MAX_LAMPS))};
    const Bounds bounds = bounds_of(model.meshes);
    const std::vector<console::Lamp> circling = circling_lamps(project.n64.lamps.value_or(0));
    for (std::size_t i = presentation.lamps.size(); i < circling.size(); ++i) {
        presentation.lamps.push_back({{0, bounds.low.y + 0.4F * bounds.size().y, 0},
                                      i % 2 == 0 ? 0.65F : 0.4F,
                                      circling[i].start_angle,
                                      scene_lamp_strength / 2 * circling[i].color,
                                      scene_lamp_range});
    }

    // The sun stands to the camera's left, where it shows both relief and shadows. A building may spill over the edges
    // a little, so that its walls are large.
    const float azimuth = project.input.turn ? -glm::radians(*project.input.turn) : sky.sun_azimuth + 0.95F;
    const float elevation = camera_elevation(project, 0.27F);
    const float distance = std::max(
        (is_building ? building_nearness : 1) * framing_distance(model, presentation.focal_length, elevation), 1.15F);
    const console::Vector target{0, 0.25F * bounds.low.y, 0};
    presentation.pose = {.focus = target + distance * console::direction_from(azimuth, elevation),
                         .camera_azimuth = azimuth,
                         .camera_elevation = elevation,
                         .light_azimuth = sky.sun_azimuth,
                         .light_elevation = sky.sun_elevation};
    // A project file may hold a background for its ROM. A game chooses whether to draw the sky.
    if (project.target != Target::libdragon) presentation.background = project.light.background;
    presentation.lighting.lights[0].color = sky.sun_color;
    presentation.lighting.highlight = project.light.highlight.value_or(0);
    presentation.lighting.tightness = project.light.tightness.value_or(presentation.lighting.tightness);
    return presentation;
}

Presentation present_object(const Model& model, const Project& project) {
    const LightOptions& light = project.light;
    Presentation presentation{.focal_length = 400,
                              .fields_a_frame = 60 / project.n64.rate,
                              .lamps = circling_lamps(project.n64.lamps.value_or(0)),
                              .background = light.background.value_or(Rgb8{33, 41, 57})};
    presentation.pose = {.camera_elevation = camera_elevation(project, 0.15F),
                         .turn = console::wrapped(glm::radians(project.input.turn.value_or(0))),
                         .light_azimuth = -0.7F,
                         .light_elevation = 0.55F};
    presentation.pose.distance = framing_distance(model, presentation.focal_length, presentation.pose.camera_elevation);
    // Lamps show best in a dimmer light.
    const float brightness = presentation.lamps.empty() ? 1 : 0.35F;
    presentation.lighting.lights[0].color = light.color.value_or(brightness * glm::vec3(1.25F, 1.17F, 1.03F));
    presentation.lighting.ambient = light.ambient.value_or(brightness * glm::vec3(0.14F, 0.16F, 0.2F));
    presentation.lighting.highlight = light.highlight.value_or(0.1F);
    presentation.lighting.tightness = light.tightness.value_or(presentation.lighting.tightness);
    return presentation;
}

}  // namespace lambent::n64
