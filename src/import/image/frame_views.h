#pragma once

#include "base/surface.h"
#include "import/image/frame.h"
#include "import/image/normal_encoding.h"

namespace lambent {

// What one frame shows. A texel's material is 2 * its index in `part_names`, plus 1 if it is unlit.
struct FrameViews {
    Size drawn_size;  // of each view, before any scaling
    std::vector<Surface> views;
    std::vector<std::vector<std::string>> part_names;
    bool has_albedo = false;
};

// Joins a frame's images, cuts a sheet into views and scales them down. Normals keep their file's axes.
FrameViews cut_views(const Frame& frame, const NormalEncoding& encoding, const InputOptions& options, int most_views);

}  // namespace lambent
