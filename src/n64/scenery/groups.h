#pragma once

#include "n64/scenery/facets.h"

namespace lambent::n64 {

// Facets of one coat that share a palette.
struct Group {
    int coat = 0;
    glm::mat3 frame{1};         // turns its entries' normals into the model's space
    glm::vec3 ambient_lean{0};  // the share by which its ambient light grows as the normal tilts
};

// Puts the facets that are not on pages in at most `budget` groups, with the least spread of tangent frames in each,
// and appends those in order of coat. The budget must be at least the number of their coats.
void group_facets(std::span<Facet> facets, int budget, std::vector<Group>& groups);

}  // namespace lambent::n64
