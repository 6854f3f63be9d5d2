#pragma once

#include <array>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "bake/surface_point.h"
#include "base/pose.h"

namespace lambent {

struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
    float nearest = 0;
    float farthest = std::numeric_limits<float>::infinity();
};

// Whether rays pass through the back of a single-sided material, as a camera's do. Shadows stop at both sides.
enum class BackFaces { hit, skip };

// How much the sky in a direction counts towards a point's occlusion.
inline float sky_weight(glm::vec3 face_normal, glm::vec3 smooth_normal, glm::vec3 direction) {
    // Directions that graze the surface would only find its own facets.
    constexpr float grazing = 0.15F;
    const float cosine = glm::dot(smooth_normal, direction) - grazing;
    return ((glm::dot(face_normal, direction) > 0) & (cosine > 0)) ? cosine : 0;
}

// World-space meshes that any thread can cast rays at. Rays pass through wherever alpha says so.
class RayScene {
public:
    static constexpr int bundle = 16;

    // The materials must outlive the scene: RayScene rays(scene.materials, pose(scene)).
    RayScene(std::span<const SceneMaterial> materials, std::vector<Mesh> meshes);
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;
    ~RayScene();

    // Not while rays are being cast.
    void replace_meshes(std::vector<Mesh> meshes);
    const std::vector<Mesh>& meshes() const { return meshes_; }
    std::span<const SceneMaterial> materials() const { return materials_; }

    // A few thousand boxes that together hold every triangle.
    const std::vector<Bounds>& boxes() const { return boxes_; }

    // A toon outline is a copy of a surface, a little larger and inside out. It blocks no light.
    bool is_outline(int mesh) const { return outlines_[mesh]; }

    Hit cast(const Ray& ray, BackFaces back_faces = BackFaces::hit) const;
    bool is_blocked(const Ray& ray) const;

    // Up to `bundle` parallel rays at once: several times faster for each ray, if they start close together.
    std::array<Hit, bundle> cast(std::span<const glm::vec3> origins, glm::vec3 direction, BackFaces back_faces) const;
    // Of the rays whose bits are set in `wanted`, the bits of those that meet something. `views` is as below.
    unsigned which_blocked(std::span<const glm::vec3> origins, glm::vec3 direction, unsigned wanted,
                           std::span<const glm::vec3> views = {}) const;

    SurfacePoint surface_at(const Hit& hit, float footprint = 0, float moment = 0) const {
        return lambent::surface_at(materials_, meshes_[hit.mesh], hit, footprint, moment);
    }
    // Just off the surface, so that a ray from there does not meet it again.
    glm::vec3 lifted(const SurfacePoint& point) const { return point.position + clearance_ * point.face_normal; }

    // The cosine-weighted share of `directions` in which each point sees the sky. The directions are spread over the
    // whole sphere (see fibonacci_directions). Neighbouring points should be next to each other.
    // The sky shines in through any back face that is culled for a camera that looks along one of `views`.
    std::vector<float> sky_shares(std::span<const SurfacePoint> points, std::span<const glm::vec3> directions,
                                  std::span<const glm::vec3> views = {}) const;

private:
    struct Embree;
    std::span<const SceneMaterial> materials_;
    std::vector<Mesh> meshes_;
    std::vector<Bounds> boxes_;
    std::vector<bool> outlines_;
    bool has_single_sided_ = false;
    float clearance_ = 0;
    std::unique_ptr<Embree> embree_;
};

}  // namespace lambent
