#include "import/model/model_nodes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/pose.h"

namespace lambent {
namespace {

glm::mat3 upright_rotation(glm::vec3 up, glm::vec3 front) {
    // The shortest turn. With z up, that is Blender's, whose front is -y.
    if (glm::cross(up, front) == glm::vec3(0) || glm::dot(up, front) != 0)
        front = up.z != 0 ? glm::vec3(0, -up.z, 0) : glm::vec3(0, 0, 1);
    return glm::transpose(glm::mat3(glm::cross(up, front), up, front));
}

// Far from the origin, floats are too coarse for a model's detail. Its largest mesh tells where it is.
void bring_near_origin(Scene& scene) {
    // Nearer than this many of its sizes, a mesh keeps 17 bits of precision, and is left where its file has it.
    constexpr float distant = 64;
    const Instance& largest = *std::ranges::max_element(
        scene.instances, {}, [&](const Instance& instance) { return scene.meshes[instance.mesh].triangles.size(); });
    const Mesh& mesh = scene.meshes[largest.mesh];
    const std::vector<glm::mat4> transforms = node_transforms(scene);
    const glm::mat4 to_world =
        mesh.bones.empty() ? transforms[largest.node] : transforms[mesh.bones[0].node] * mesh.bones[0].from_mesh;
    // A few vertices will do, and their median passes over a stray one.
    constexpr std::size_t samples = 31;
    const auto sample = [&](std::size_t at) { return mesh.vertices[at * mesh.vertices.size() / samples].position; };
    std::array<float, samples> distances{};
    for (std::size_t at = 0; at < samples; ++at)
        distances[at] = glm::length(glm::mat3(to_world) * (sample(at) - sample(samples / 2)));
    const glm::vec3 place = to_world * glm::vec4(sample(samples / 2), 1);
    if (!std::isfinite(glm::length(place) + std::reduce(distances.begin(), distances.end()))) return;
    std::ranges::sort(distances);
    if (glm::length(place) <= distant * distances[samples * 3 / 4]) return;
    scene.origin = -place;
    scene.nodes[SourceModel::root].transform[3] = {glm::transpose(glm::mat3(scene.nodes[0].transform)) * scene.origin,
                                                   1};
}

// Puts the keys in order, and finds the start and the end.
void settle_keys(Animation& animation) {
    std::vector<float> ends;
    const auto settle = [&](auto& keys) {
        for (auto& key : keys) key.seconds = std::isfinite(key.seconds) ? key.seconds : 0;
        std::ranges::stable_sort(keys, {}, [](const auto& key) { return key.seconds; });
        if (keys.size() > 1) ends.insert(ends.end(), {keys.front().seconds, keys.back().seconds});
    };
    for (Track& track : animation.tracks) {
        settle(track.positions);
        settle(track.rotations);
        settle(track.scales);
    }
    for (WeightTrack& track : animation.weight_tracks) settle(track.weights);
    if (ends.empty()) return;
    animation.start = std::ranges::min(ends);
    animation.end = std::ranges::max(ends);
}

void place_lights(std::span<const SourceLight> lights, Scene& scene) {
    const std::vector<glm::mat4> transforms = node_transforms(scene);
    for (auto [node, light] : lights) {
        light.position = transforms[node] * glm::vec4(light.position, 1);
        light.direction = unit_or(glm::mat3(transforms[node]) * light.direction, {0, 1, 0});
        if (std::isfinite(glm::length(light.position) + glm::length(light.color))) scene.lights.push_back(light);
    }
}

}  // namespace

void place_model(SourceModel source, Scene& scene) {
    scene.nodes = std::move(source.nodes);
    scene.meshes = std::move(source.meshes);
    scene.instances = std::move(source.instances);
    scene.nodes[0].transform = upright_rotation(source.up, source.front);
    bring_near_origin(scene);
    place_lights(source.lights, scene);
    for (Animation& animation : source.animations) {
        settle_keys(animation);
        if (animation.name.empty()) animation.name = fmt::format("animation {}", scene.animations.size() + 1);
        scene.animations.push_back(std::move(animation));
    }
}

}  // namespace lambent
