#pragma once

#include "base/color.h"
#include "light/lighting.h"

namespace lambent {

// A few of the views, one to a row: normals, albedo, materials, occlusion and exact lighting, above a key to materials.
Picture inspection_sheet(const Subject& subject, const Lighting& lighting);

}  // namespace lambent
