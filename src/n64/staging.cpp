#include "n64/staging.h"

#include <algorithm>

#include "system/memory_map.h"

namespace lambent::n64 {
namespace {

// The least distance from which each vertex's circle about the y axis lies within the screen, less a margin.
float framing_distance(const Model& model, float focal_length, float elevation) {
    const float slope_x = 0.46F * console::screen_width / focal_length;
    const float slope_y = 0.46F * console::screen_height / focal_length;
    const float rise = std::sin(elevation), run = std::cos(elevation);
    float distance = 1.1F;
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            const float radius = std::hypot(vertex.position.x, vertex.position.z), y = vertex.position.y;
            distance = std::max(distance, y * rise + radius * std::hypot(run, 1 / slope_x));
            for (const float z : {-radius, radius}) {
                distance = std::max(distance, y * rise + z * run + std::abs(y * run - z * rise) / slope_y);
            }
        }
    }
    return distance;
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

}  // namespace

Staging stage_object(const Model& model, const Project& project) {
    const LightOptions& light = project.light;
    Staging staging{
        .focal_length = 400, .lamps = circling_lamps(project.n64.lamps.value_or(0)), .background = {33, 41, 57}};
    staging.pose = {.camera_elevation = 0.15F, .light_azimuth = -0.7F, .light_elevation = 0.55F};
    staging.pose.distance = framing_distance(model, staging.focal_length, staging.pose.camera_elevation);
    // Lamps show best in a dimmer light.
    const float brightness = staging.lamps.empty() ? 1 : 0.35F;
    staging.lighting.lights[0].color = light.color.value_or(brightness * glm::vec3(1.25F, 1.17F, 1.03F));
    staging.lighting.ambient = light.ambient.value_or(brightness * glm::vec3(0.14F, 0.16F, 0.2F));
    staging.lighting.highlight = light.highlight.value_or(0.1F);
    staging.lighting.tightness = light.tightness.value_or(staging.lighting.tightness);
    return staging;
}

}  // namespace lambent::n64
