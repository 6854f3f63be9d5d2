#pragma once

#include <vector>

#include "base/scene.h"

namespace lambent::n64 {

// A scene at rest, moved and scaled to lie within 1 of the origin, which is where the console wants it.
struct Model {
    std::vector<SceneMaterial> materials;
    std::vector<Mesh> meshes;
    std::vector<SceneLight> lights;
    glm::vec3 centre{0};               // the scene's point that became the origin
    float radius = 1;                  // and its length that became 1
    bool is_seen_from_within = false;  // as a scene is; an object is judged from outside

    std::size_t triangle_count() const;
};

// Throws an Error if nothing is left to draw.
Model make_model(const Scene& scene);

// The nearest point that the console can hold.
glm::vec3 snapped(glm::vec3 position);

}  // namespace lambent::n64
