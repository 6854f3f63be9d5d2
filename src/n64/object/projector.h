#pragma once

#include <array>
#include <optional>

#include "bake/ray_scene.h"
#include "n64/object/low_poly.h"

namespace lambent::n64 {

// For each face. Smooth, so that neighbours look at neighbouring parts of the model, except across creases.
std::vector<std::array<glm::vec3, 3>> corner_normals(const LowPoly& low_poly);

struct ModelPoint : SurfacePoint {
    Hit hit;
};

// Finds the point of the full model that a point of its low-poly mesh stands for.
class Projector {
public:
    // The model, the meshes and the low-poly mesh must outlive the projector.
    Projector(const Model& model, std::span<const Mesh> meshes, const LowPoly& low_poly);

    // Call it when the low-poly mesh has changed.
    void follow_low_poly();

    // `weights` are those of the face's corners. Some may be negative, for a point beyond its edge: that follows the
    // model where it runs on smoothly, and finds nothing where it ends or turns a corner.
    // Textures are averaged over `footprint`. The point's alpha is 0 or 1.
    std::optional<ModelPoint> project(std::size_t face, glm::vec3 weights, float footprint) const;

private:
    std::optional<ModelPoint> first_along(Ray ray, bool is_back, float footprint) const;

    const Model& model_;
    const LowPoly& low_poly_;
    std::vector<SceneMaterial> solid_materials_;
    RayScene model_rays_;
    RayScene low_poly_rays_;
    std::vector<std::array<glm::vec3, 3>> normals_;  // at each face's corners
};

}  // namespace lambent::n64
