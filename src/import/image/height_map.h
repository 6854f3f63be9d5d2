#pragma once

#include "base/image.h"

namespace lambent {

// The normal map, with green up and the same alpha, of a relief in which white stands `depth` pixels above black.
Image normals_from_heights(const Image& heights, float depth);

// The depth at which the relief's slopes come to about 35 degrees.
float natural_depth(const Image& heights);

}  // namespace lambent
