#pragma once

#include "n64/object/projector.h"

namespace lambent::n64 {

// Simplification keeps some of the model's own points, so a low-poly mesh lies inside whatever is round. This moves its
// points until its faces pass through the middle of the surface that they stand for.
void tighten(LowPoly& low_poly, const Projector& projector);

}  // namespace lambent::n64
