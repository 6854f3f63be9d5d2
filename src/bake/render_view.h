#pragma once

#include "bake/framing.h"
#include "bake/ray_scene.h"

namespace lambent {

struct Camera {
    glm::mat3 rotation{1};  // from world space to the camera's
    glm::vec3 centre{0};    // the world-space point at the camera's origin
    Window window;
    Size size;
    std::vector<glm::vec3> views;  // each direction in which it looks, in this view and the others
};

// A supersampled orthographic view, with normals in the camera's space. `moment` is as for surface_at.
Surface render_view(const RayScene& rays, const Camera& camera, float moment);

}  // namespace lambent
