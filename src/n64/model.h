#pragma once

#include <functional>
#include <vector>

#include "base/scene.h"
#include "n64/animation/rig.h"

namespace lambent::n64 {

// One or more animations in a row, as what each bone does to the model at rest. A mesh's influences name these bones.
struct Motion {
    std::string name;
    float seconds = 0;
    std::vector<std::vector<glm::mat4>> keys;  // evenly spaced, with one at each end; each has a matrix for each bone
    Rig rig;                                   // the same, for exports

    explicit operator bool() const { return !keys.empty(); }
};

// A scene at rest, moved and scaled to lie within 1 of the origin, which is where the console wants it.
struct Model {
    std::vector<SceneMaterial> materials;
    std::vector<Mesh> meshes;
    std::vector<SceneLight> lights;
    glm::vec3 centre{0};               // the scene's point that became the origin
    float radius = 1;                  // and its length that became 1
    bool is_seen_from_within = false;  // as a scene is; an object is judged from outside
    Motion motion;

    std::size_t triangle_count() const;
};

// Throws an Error if nothing is left to draw. With an animation, the model lies within 1 all through it.
// `animation` may be several names, with commas between.
Model make_model(const Scene& scene, const std::string& animation = "");

std::vector<std::string> animation_names(const std::string& list);

// Visits the places of the vertices that triangles use: at rest, and through the model's animation.
void visit_places(const Model& model, const std::function<void(glm::vec3)>& visit);

// The nearest point that the console can hold.
glm::vec3 snapped(glm::vec3 position);

}  // namespace lambent::n64
