#pragma once

#include "n64/scenery/polygons.h"

namespace lambent::n64 {

// Gives a low-poly mesh of the meshes their materials, texture coordinates, normals and colours again, as the model has
// them under each face. A polygon's material is a number among the model's.
std::vector<Polygon> transfer_attributes(const LowPoly& low_poly, const Model& model, std::span<const Mesh> meshes);

}  // namespace lambent::n64
