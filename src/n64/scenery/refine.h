#pragma once

#include "n64/scenery/light_samples.h"
#include "n64/scenery/walls.h"

namespace lambent::n64 {

// Splits polygons until there are `budget` of them or nothing is gained: first those whose texture repeats more often
// than the console allows, and those that run from the open into a room; then those on which light is least like a
// straight blend of the corners, as at a shadow's edge. Lamps move, so with them large polygons are split wherever they
// lie. Neighbours are split too, so no cracks open. Edges are split where they pass under one of `walls`, so that its
// two sides can have different light.
void refine(std::vector<SampledPolygon>& polygons, const Walls& walls, const Sky& sky, bool has_lamps, int budget);

}  // namespace lambent::n64
