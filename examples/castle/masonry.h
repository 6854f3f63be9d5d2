#pragma once

#include "models/gltf_writer.h"

namespace lambent::example {

// Courses of blocks, each course shifted by half a block.
struct Masonry {
    int columns, rows;  // in one repeat
    float joint;        // the width of the slope round a block, in repeats
    float overlap;      // how far a block's lower edge stands out, as a roof tile's does, in repeats
    Rgb8 first, second, mortar;
};

// Adds a material with a colour map and a normal map.
int add_masonry(GltfWriter& gltf, const std::string& name, const Masonry& masonry);

}  // namespace lambent::example
