#pragma once

#include <span>

#include "base/scene.h"

namespace lambent {

// Cuts a polygon, which may be concave, into triangles, and adds them to the mesh. The corners index its vertices.
void add_polygon(Mesh& mesh, std::span<const unsigned> corners);

}  // namespace lambent
