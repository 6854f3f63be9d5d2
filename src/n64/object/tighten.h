#pragma once

#include "n64/object/shell.h"

namespace lambent::n64 {

// Simplification keeps some of the model's own points, so a shell lies inside whatever is round. This moves its points
// until its faces pass through the middle of the surface that they stand for.
void tighten(Shell& shell, const Model& model, std::span<const Mesh> meshes);

}  // namespace lambent::n64
