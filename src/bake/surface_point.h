#pragma once

#include <span>

#include "base/scene.h"

namespace lambent {

// A point on a triangle: (1 - u - v) of its first corner, u of the second and v of the third.
struct Hit {
    int mesh = -1;
    int triangle = 0;
    float u = 0;
    float v = 0;
    float distance = 0;   // along the ray, in lengths of its direction
    glm::vec3 normal{0};  // of the triangle's front, at any length

    explicit operator bool() const { return mesh >= 0; }
};

struct SurfacePoint {
    glm::vec3 position{0};
    glm::vec3 face_normal{0};    // the triangle's, on the side of its vertices' normals
    glm::vec3 smooth_normal{0};  // the vertices' normals, blended
    glm::vec3 normal{0};         // with the normal map
    glm::vec3 albedo{0};         // linear, 0 to 1
    float alpha = 1;
    int material = 0;

    // Turns the normals over if they face along the ray.
    void face_against(glm::vec3 ray_direction);
};

// Textures are averaged over a square of side `footprint`, in world units.
// `moment`, from 0 up to 1, picks the view of a second input.
SurfacePoint surface_at(std::span<const SceneMaterial> materials, const Mesh& mesh, const Hit& hit, float footprint = 0,
                        float moment = 0);

// False where the material's alpha lets rays through.
bool is_solid_at(const SceneMaterial& material, const Mesh& mesh, const Hit& hit);

// False if its materials let rays through all of it.
bool is_solid_anywhere(const Scene& scene);

}  // namespace lambent
