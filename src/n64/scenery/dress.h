#pragma once

#include "n64/scenery/facets.h"

namespace lambent::n64 {

// Gives a shell of the meshes their materials, texture coordinates, normals and colours again, as the model has them
// under each face. A facet's coat is its material.
std::vector<Facet> dress_shell(const Shell& shell, const Model& model, std::span<const Mesh> meshes);

}  // namespace lambent::n64
