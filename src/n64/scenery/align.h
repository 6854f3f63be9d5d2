#pragma once

#include "n64/scenery/vertex_fit.h"

namespace lambent::n64 {

// Turns edges and slides corners until they follow the edges of shadows, wherever that leaves the shape and its texture
// as they are. `lights` are those of the polygons' corners, and need fitting again afterwards.
void align_with_shadows(std::vector<SampledPolygon>& polygons, std::span<const BakedLight> lights, const Sky& sky);

}  // namespace lambent::n64
