// A forecast of the viewer's time on a scene, which sets the default budgets.
#pragma once

#include "n64/scenery/facets.h"

namespace lambent::n64 {

// The share of a frame at 30 Hz that the facets take, from the worst side.
float viewer_work(std::span<const Facet> facets, std::size_t lamps);
// About the most that splitting one more facet adds to it.
float work_of_a_split(std::size_t lamps);

}  // namespace lambent::n64
