// Gives batches to the RSP. Where triangles reach behind the camera or far off the screen, it first clips them, in the
// model's space, so that the RSP transforms every vertex in one way and no crack opens.
#pragma once

#include "viewer/camera.h"
#include "viewer/command_list.h"
#include "viewer/scratch.h"

namespace console {

// Arrays that stay as they are until the RSP has drawn the frame.
struct Geometry {
    std::span<const Vertex> vertices;
    const std::uint32_t* colors;  // null, or RGBA for each vertex
    std::span<const Triangle> triangles;
};

inline Geometry geometry_of(const Batch& batch, const std::uint32_t* colors = nullptr) {
    return {{at<const Vertex>(batch.vertices), batch.vertex_count},
            colors,
            {at<const Triangle>(batch.triangles), batch.triangle_count}};
}

// Where a frame's drawing goes, and the count of it.
struct Canvas {
    CommandList& list;
    Scratch& scratch;
    Status& status;
};

class BatchDrawer {
public:
    BatchDrawer(const Camera& camera, Canvas canvas);

    // The batch gives the bounds of the geometry.
    void draw(const Batch& batch, const Geometry& geometry);

private:
    void draw_near_edges(const Geometry& geometry);
    void give(const Geometry& geometry, float least_depth);
    // Copies the arrays to scratch memory first.
    void give_copy(const Geometry& geometry, float least_depth);

    const Camera& camera_;
    Canvas canvas_;
};

}  // namespace console
