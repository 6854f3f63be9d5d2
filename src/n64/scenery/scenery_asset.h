#pragma once

#include "n64/asset.h"

namespace lambent::n64 {

// Adds a scene's textures, batches and tables to an asset that has its presentation.
void add_scenery(const Scenery& scenery, Asset& asset);

}  // namespace lambent::n64
