#pragma once

#include "formats/model.h"

namespace console {

// The RDP's scissor trims whatever lies within this many pixels of the centre; only what lies beyond is clipped. The
// RSP needs a triangle to span less than 1024.
constexpr float guard_band = 440;

// The camera, in the model's space.
struct Camera {
    Vector eye;
    Vector right, down, forward;
    float focal_length;
    float nearest;  // the depth at which triangles are cut off

    Camera(const Pose& pose, float focal_length_pixels);

    bool may_see(const Batch& batch) const;
    // True only if none of its triangles can need clipping.
    bool is_clear_of_edges(const Batch& batch) const;
};

}  // namespace console
