#pragma once

#include "formats/model.h"

namespace console {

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
