// A forecast of the viewer's time on a scene, which sets the default budgets.
#pragma once

#include "n64/scenery/polygons.h"

namespace lambent::n64 {

// The share of the default budget of time that the polygons take, from the worst side.
float viewer_work(std::span<const Polygon> polygons, std::size_t lamps);
// About the most that splitting one more polygon adds to it.
float work_of_a_split(std::size_t lamps);

}  // namespace lambent::n64
