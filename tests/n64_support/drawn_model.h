#pragma once

#include "n64/compile.h"

namespace lambent::n64::test {

// The compiled scene with its own polygons and tiles for a model, and no pages. Against a ray-traced picture of that,
// only errors of lighting are left: not those of simplification or of 64x64 textures.
Compiled with_drawn_model(Compiled compiled);

}  // namespace lambent::n64::test
