#pragma once

#include "n64/scenery/light_samples.h"
#include "n64/scenery/walls.h"

namespace lambent::n64 {

struct BakedLight {
    glm::vec3 ambient{0};
    std::array<float, console::sun_steps> sunshine{};  // from 0 in shadow to 1, as it looks on the screen
};

// Finds the corner values whose blends, as the RDP makes them, are nearest to the samples by least squares, and sets
// each corner's index. Corners with one position and normal share their light whatever their groups, so a smooth
// surface has no seam. Those that differ in normal, or lie on two sides of a wall, do not, so no light leaks.
std::vector<BakedLight> fit_vertex_light(std::vector<SampledPolygon>& polygons, const Walls& walls);

}  // namespace lambent::n64
