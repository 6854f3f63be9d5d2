#pragma once

#include "import/image/frame.h"

namespace lambent {

// A metal has no diffuse colour: its colour is its reflection's. This adds that to a render's albedo, which must be its
// diffuse colour pass. `combined` is the finished picture, and may be empty.
void add_metal_colors(Frame& render, const Image& glossy, const Image& combined);

}  // namespace lambent
