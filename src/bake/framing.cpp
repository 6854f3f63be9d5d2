#include "bake/framing.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace lambent {
namespace {

template <class Visit>
void for_each_used_position(std::span<const Mesh> meshes, const Visit& visit) {
    for (const Mesh& mesh : meshes) {
        std::vector<bool> used(mesh.vertices.size());
        for (const glm::uvec3 corners : mesh.triangles) used[corners.x] = used[corners.y] = used[corners.z] = true;
        for (std::size_t index = 0; index < used.size(); ++index) {
            if (used[index]) visit(mesh.vertices[index].position);
        }
    }
}

}  // namespace

glm::mat3 camera_rotation(float turn, float tilt) {
    return glm::rotate(glm::rotate(glm::mat4(1), glm::radians(tilt), {1, 0, 0}), glm::radians(turn), {0, 1, 0});
}

glm::vec3 turning_centre(std::span<const Mesh> meshes) {
    const glm::vec3 middle = bounds_of(meshes).centre();
    // The farthest point in each of a few directions stands for the whole outline.
    constexpr int spokes = 32;
    std::array<glm::vec2, spokes> directions{}, outline{};
    for (int spoke = 0; spoke < spokes; ++spoke) {
        const float angle = glm::two_pi<float>() * spoke / spokes;
        directions[spoke] = {std::cos(angle), std::sin(angle)};
    }
    for_each_used_position(meshes, [&](glm::vec3 position) {
        const glm::vec2 flat(position.x - middle.x, position.z - middle.z);
        for (int spoke = 0; spoke < spokes; ++spoke) {
            if (glm::dot(flat - outline[spoke], directions[spoke]) > 0) outline[spoke] = flat;
        }
    });
    // Badoiu and Clarkson: ever shorter steps towards the farthest point reach the smallest circle's centre.
    glm::vec2 centre(0);
    for (int step = 2; step < 2000; ++step) {
        const glm::vec2 farthest = std::ranges::max(outline, {}, [&](glm::vec2 p) { return glm::distance(p, centre); });
        centre += (farthest - centre) / static_cast<float>(step);
    }
    // The steps leave it a little off the plane about which a model is symmetrical.
    const float doubt = 0.002F * glm::length(std::ranges::max(outline, {}, [](glm::vec2 p) { return glm::length(p); }));
    centre *= glm::vec2(glm::greaterThan(glm::abs(centre), glm::vec2(doubt)));
    return middle + glm::vec3(centre.x, 0, centre.y);
}

float natural_tilt(const Bounds& bounds) {
    const glm::vec3 size = bounds.size();
    const float tallness = size.y / std::max({std::min(size.x, size.z), 1e-6F * size.y, 1e-30F});
    return std::round(glm::mix(45.F, 10.F, std::min(tallness / 0.8F, 1.F)));
}

float natural_turn(const Bounds& bounds, bool is_only_heading) {
    const glm::vec3 size = bounds.size();
    if (size.z > 50 * size.x) return -90;
    if (size.z > 1.25F * size.x) return 45;
    return is_only_heading ? 30 : 0;
}

Bounds turned_bounds(const Bounds& box, const glm::mat3& rotation) {
    const glm::mat3 widening(glm::abs(rotation[0]), glm::abs(rotation[1]), glm::abs(rotation[2]));
    const glm::vec3 middle = rotation * box.centre(), reach = 0.5F * (widening * box.size());
    return {middle - reach, middle + reach};
}

Bounds swept_bounds(std::span<const Mesh> meshes, glm::vec3 centre, std::span<const glm::mat3> rotations) {
    std::vector<glm::vec3> points;
    for_each_used_position(meshes, [&](glm::vec3 position) { points.push_back(position - centre); });
    if (points.empty()) return {};
    // Points that follow each other lie together, and few runs of them reach past what has been swept already.
    constexpr std::size_t run = 64;
    std::vector<Bounds> boxes((points.size() + run - 1) / run);
    for (std::size_t index = 0; index < points.size(); ++index) boxes[index / run].add(points[index]);
    Bounds all;
    for (const glm::mat3& rotation : rotations) {
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            if (all.holds(turned_bounds(boxes[index], rotation))) continue;
            for (std::size_t at = index * run; at < std::min((index + 1) * run, points.size()); ++at)
                all.add(rotation * points[at]);
        }
    }
    return all;
}

Window fit_window(const Bounds& swept, Size size) {
    // A clear pixel on each side leaves room for an outline, where the view can spare it.
    const auto room = [](int pixels) { return static_cast<float>(pixels > 32 ? pixels - 2 : pixels); };
    return {swept.centre(), std::max(swept.size().x / room(size.width), swept.size().y / room(size.height)),
            swept.high.z + 0.01F * glm::length(swept.size())};
}

}  // namespace lambent
