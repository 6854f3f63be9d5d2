#include "n64/model.h"

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/pose.h"
#include "formats/model.h"
#include "n64/animation/motion.h"

namespace lambent::n64 {

std::size_t Model::triangle_count() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes) count += mesh.triangles.size();
    return count;
}

void visit_places(const Model& model, const std::function<void(glm::vec3)>& visit) {
    // Looking at more of an animation's keys frames it more exactly, and each is a pass over the whole model.
    constexpr std::size_t most_visited_keys = 48;  // of each clip
    const std::vector<std::vector<glm::mat4>>& keys = model.motion.keys;
    for (const Mesh& mesh : model.meshes) {
        std::vector<bool> is_used(mesh.vertices.size());
        for (const glm::uvec3& t : mesh.triangles) is_used[t.x] = is_used[t.y] = is_used[t.z] = true;
        for (std::size_t i = 0; i < is_used.size(); ++i) {
            if (!is_used[i]) continue;
            visit(mesh.vertices[i].position);
            const std::size_t count = std::min(keys.size(), most_visited_keys * model.motion.rig.clips.size());
            for (std::size_t k = 0; k < count; ++k) {
                visit(blended(keys[k * (keys.size() - 1) / (count - 1)], mesh.influences[i]) *
                      glm::vec4(mesh.vertices[i].position, 1));
            }
        }
    }
}

std::vector<std::string> animation_names(const std::string& list) {
    std::vector<std::string> names;
    std::istringstream text(list);
    for (std::string name; std::getline(text >> std::ws, name, ',');) {
        name.erase(name.find_last_not_of(' ') + 1);
        if (!name.empty()) names.push_back(name);
    }
    if (names.empty() && !list.empty()) names.push_back(list);
    return names;
}

Model make_model(const Scene& scene, const std::string& animation) {
    Model model{scene.materials, {}, scene.lights};
    std::vector<const Animation*> played;
    for (const std::string& name : animation_names(animation)) {
        const Animation* found = find_animation(scene, name);
        if (std::ranges::count(played, found) == 0) played.push_back(found);
    }
    std::vector<Moment> moments;
    if (!played.empty()) {
        moments = add_animated_meshes(scene, played, model);
    } else {
        model.meshes = pose(scene);
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.triangles.empty(); });
    if (model.meshes.empty()) throw Error("the model has no triangles to draw", "check what --hide leaves out");

    Bounds bounds;
    visit_places(model, [&](glm::vec3 place) { bounds.add(place); });
    const glm::dvec3 centre = bounds.centre();
    double radius = 0;
    visit_places(model, [&](glm::vec3 place) { radius = std::max(radius, glm::distance(glm::dvec3(place), centre)); });
    for (std::vector<glm::mat4>& key : model.motion.keys) {
        for (glm::mat4& bone : key)
            bone[3] = glm::vec4((glm::dvec3(glm::dmat4(bone) * glm::dvec4(centre, 1)) - centre) / radius, 1);
    }
    if (model.motion) add_joints(model.motion.rig, scene, moments, centre, radius);
    for (Mesh& mesh : model.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            vertex.position = glm::clamp((glm::dvec3(vertex.position) - centre) / radius, -1.0, 1.0);
        }
    }
    for (SceneLight& light : model.lights) light.position = (glm::dvec3(light.position) - centre) / radius;
    model.centre = centre - glm::dvec3(scene.origin);
    model.radius = static_cast<float>(radius);
    return model;
}

glm::vec3 snapped(glm::vec3 position) {
    // Adding 0 turns -0 into 0, so that equal points have equal bits.
    return glm::round(position * console::position_unit) / console::position_unit + 0.F;
}

}  // namespace lambent::n64
