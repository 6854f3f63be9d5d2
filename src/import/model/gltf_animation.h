#pragma once

#include "import/model/gltf_file.h"
#include "import/model/source_model.h"

namespace lambent::gltf {

// What one of the file's nodes became.
struct PlacedNode {
    int node = -1;
    int first_channel = 0;  // of its morph targets
    int targets = 0;
};

// A node's translation, rotation and scale, as a track with one key for each.
Track rest_track(const Json& source, int node);

Animation read_animation(const File& file, const Json& source, std::span<const PlacedNode> nodes,
                         const SourceModel& model);

}  // namespace lambent::gltf
