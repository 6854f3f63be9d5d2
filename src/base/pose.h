#pragma once

#include <glm/common.hpp>
#include <limits>
#include <span>
#include <vector>

#include "base/scene.h"

namespace lambent {

// The animation that a user means; null for no name. Throws an Error if there is none, or it moves nothing.
const Animation* find_animation(const Scene& scene, const std::string& name);

// Moves the vertices by this much of the target. Their normals lose their unit length.
void add_morph(std::span<Vertex> vertices, const MorphTarget& target, float weight);

// Each node's transform to world space: at rest, or at a moment of an animation.
std::vector<glm::mat4> node_transforms(const Scene& scene, const Animation* animation = nullptr, float seconds = 0);

// One mesh for each instance: morphed, skinned and in world space, without bones or degenerate triangles.
std::vector<Mesh> pose(const Scene& scene, const Animation* animation = nullptr, float seconds = 0);

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    bool holds(const Bounds& other) const {
        return glm::min(low, other.low) == low && glm::max(high, other.high) == high;
    }
    bool empty() const { return low.x > high.x; }
    glm::vec3 centre() const { return 0.5F * (low + high); }
    glm::vec3 size() const { return high - low; }
};

// Of the vertices that triangles use.
Bounds bounds_of(std::span<const Mesh> meshes);

// The vector at unit length, or `fallback` if it has no direction.
inline glm::vec3 unit_or(glm::vec3 vector, glm::vec3 fallback) {
    const float squared = glm::dot(vector, vector);
    if (squared > 1e-30F && squared < 1e30F) return vector * (1 / std::sqrt(squared));
    const double length = glm::length(glm::dvec3(vector));
    return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(vector) * (1 / length)) : fallback;
}

// Some unit vector at right angles to a unit vector.
inline glm::vec3 perpendicular_to(glm::vec3 normal) {
    return glm::normalize(glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1), normal));
}

}  // namespace lambent
