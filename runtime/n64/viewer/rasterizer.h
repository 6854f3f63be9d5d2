// Turns a batch's triangles into RDP commands: transform, cull, clip and set-up.
#pragma once

#include "viewer/camera.h"
#include "viewer/command_list.h"

namespace console {

// A vertex in the camera's space, and on the screen.
struct Corner {
    std::uint32_t outside;  // which edges of the screen and of the guard band it lies beyond
    std::int32_t row;       // in quarters of a pixel
    float x, y;             // on the screen, if within the guard band
    float nearness;         // 1 / depth
    float s, t;
    float depth;
    float across, below;  // x and y, times depth, from the centre of the screen
};

class Rasterizer {
public:
    Rasterizer(const Camera& camera, CommandList& list);

    // Picks the batch's triangles that face the camera, and transforms their vertices. Returns a bit for each of
    // those vertices, so 0 if there is nothing to draw.
    std::uint64_t load(const Batch& batch, const Vertex* vertices, const Triangle* triangles);
    void draw();

private:
    template <bool MayLeaveScreen>
    void transform(const Vertex* vertex, std::uint64_t wanted);
    void clip(const Corner& a, const Corner& b, const Corner& c);
    void set_up(const Corner* top, const Corner* middle, const Corner* bottom);

    const Camera& camera_;
    CommandList& list_;
    Vector axes_[3];
    Vector origin_;
    std::int32_t eye_[3];
    std::int32_t plane_slack_;
    const Triangle* picked_[batch_triangles];
    std::size_t picked_count_ = 0;
    Corner corners_[batch_vertices];
};

}  // namespace console
