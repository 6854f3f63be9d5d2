#pragma once

#include "bake/ray_scene.h"

namespace lambent {

// The point that stands for a pixel. With a zero normal, the pixel is empty.
struct PixelPoint {
    glm::vec3 origin{0};  // just off the surface
    glm::vec3 face_normal{0};
    glm::vec3 smooth_normal{0};
};

// Sets each texel's occlusion as RayScene::sky_shares would, for far fewer rays: where the pixels about one agree on
// whether a direction is open, it takes their word. `pixel` is a pixel's side.
void occlude_view(const RayScene& rays, const Grid<PixelPoint>& points, float pixel, std::span<const glm::vec3> views,
                  Surface& view);

}  // namespace lambent
