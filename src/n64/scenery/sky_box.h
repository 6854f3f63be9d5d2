#pragma once

#include "n64/batches.h"
#include "n64/sky.h"

namespace lambent::n64 {

// The inside of a cube, each face in four textures.
std::vector<console::Batch> store_sky(const Sky& sky, MemoryImage& image);

}  // namespace lambent::n64
