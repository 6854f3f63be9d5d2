#pragma once

#include "n64/asset.h"
#include "n64/sky.h"

namespace lambent::n64 {

// The inside of a cube, each face in four textures.
std::vector<SkyPanel> sky_panels(const Sky& sky);

}  // namespace lambent::n64
