#pragma once

#include "base/scene.h"

namespace lambent {

// Drops triangles with a corner that is not finite, joins equal vertices, and computes the normals and tangents that
// are zero or, for morph targets, missing. Tangents follow `tangent_uv_set`. A faceted mesh has no smooth edges.
void repair_mesh(Mesh& mesh, int tangent_uv_set, bool is_faceted);

}  // namespace lambent
