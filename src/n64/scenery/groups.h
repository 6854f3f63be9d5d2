#pragma once

#include "n64/scenery/polygons.h"

namespace lambent::n64 {

// Polygons of one material that share a palette.
struct Group {
    int material = 0;
    glm::mat3 frame{1};         // turns its entries' normals into the model's space
    glm::vec3 ambient_lean{0};  // the share by which its ambient light grows as the normal tilts
};

// Puts the polygons that are not on pages in at most `budget` groups, with the least spread of tangent frames in each,
// and appends those in order of material. The budget must be at least the number of their materials.
void group_polygons(std::span<Polygon> polygons, int budget, std::vector<Group>& groups);

}  // namespace lambent::n64
