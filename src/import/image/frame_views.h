#pragma once

#include "base/surface.h"
#include "import/image/frame.h"
#include "import/image/normal_map.h"

namespace lambent {

// What one frame shows. A texel's material is 2 * its index in `part_names`, plus 1 if it is unlit.
struct FrameViews {
    Size drawn_size;  // of each view, before any scaling
    std::vector<Surface> views;
    std::vector<std::vector<std::string>> part_names;
    bool has_albedo = false;
    std::vector<int> milliseconds;  // for each view, if they are timed
    std::vector<ViewAnimation> tags;
};

// A frame's images as one grid of texels: the colour image's grid, divided finely enough to hold every normal.
class FrameTexels {
public:
    // The frame must outlive this. `parts` numbers the part at each of its normals, if it has parts.
    FrameTexels(const Frame& frame, const NormalEncoding& encoding, Grid<std::uint16_t> parts = {});

    int division() const { return division_; }
    Texel operator()(glm::ivec2 cell) const;

private:
    const Frame& frame_;
    NormalMap normals_;
    Grid<std::uint16_t> parts_;
    glm::ivec2 drawn_;
    int division_;
    bool albedo_cuts_out_;
};

// The size of a view that was drawn at this size. Throws an Error, starting with `name`, if it is too large.
glm::ivec2 scaled_size(const std::string& name, glm::ivec2 drawn, const InputOptions& options);

// Joins a frame's images, cuts a sheet into views and scales them down. Normals keep their file's axes.
FrameViews cut_views(const Frame& frame, const NormalEncoding& encoding, const InputOptions& options);

}  // namespace lambent
