#include "n64/model.h"

#include "base/error.h"
#include "base/pose.h"
#include "formats/model.h"

namespace lambent::n64 {

std::size_t Model::triangle_count() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes) count += mesh.triangles.size();
    return count;
}

Model make_model(const Scene& scene) {
    Model model{scene.materials, pose(scene), scene.lights};
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.triangles.empty(); });
    if (model.meshes.empty()) throw Error("the model has no triangles to draw", "check what --hide leaves out");

    const glm::dvec3 centre = bounds_of(model.meshes).centre();
    double radius = 0;
    for (const Mesh& mesh : model.meshes) {
        for (const glm::uvec3& triangle : mesh.triangles) {
            for (int i = 0; i < 3; ++i) {
                radius = std::max(radius, glm::distance(glm::dvec3(mesh.vertices[triangle[i]].position), centre));
            }
        }
    }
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
