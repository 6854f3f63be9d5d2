// Turns a batch's triangles into orders for the RSP: transforms, culls and clips them.
#pragma once

#include "relight/corner.h"
#include "viewer/camera.h"
#include "viewer/command_list.h"

namespace console {

class Rasterizer {
public:
    Rasterizer(const Camera& camera, CommandList& list, bool has_colors = false);

    // Picks the batch's triangles that face the camera, and transforms their vertices. Returns a bit for each of
    // those vertices, so 0 if there is nothing to draw.
    std::uint64_t load(const Batch& batch, const Vertex* vertices, const Triangle* triangles);
    // With colours, set those of the loaded vertices first.
    void draw();
    Corner* corners() { return corners_; }

private:
    template <bool MayLeaveScreen>
    void transform(const Vertex* vertex, std::uint64_t wanted);
    void clip(Corner& a, Corner& b, Corner& c);
    void set_up(const Corner* top, const Corner* middle, const Corner* bottom);

    const Camera& camera_;
    CommandList& list_;
    std::uint16_t command_, command_bytes_;
    Vector axes_[3];
    Vector origin_;
    std::int32_t eye_[3];
    std::int32_t plane_slack_;
    const Triangle* picked_[batch_triangles];
    std::size_t picked_count_ = 0;
    Corner corners_[batch_vertices];
};

}  // namespace console
