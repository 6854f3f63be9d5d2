// Places an asset's tables in memory, as runtime/n64/formats/ describes them. A ROM and an exported scene share this.
#pragma once

#include "n64/asset.h"
#include "n64/memory_image.h"

namespace lambent::n64 {

// A game gets its texels from its own tools, and has its own sky.
enum class Texels { stored, left_out };

// Returns the fields of the header that describe the asset, for the caller to complete and store.
console::Header store_asset(const Asset& asset, Texels texels, MemoryImage& image);

}  // namespace lambent::n64
