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
    float across, below;                  // x and y, times depth, from the centre of the screen
    std::uint64_t red_blue, green_alpha;  // each channel 0 to 255, in a half of its own
};

inline void set_color(Corner& corner, std::uint32_t red, std::uint32_t green, std::uint32_t blue, std::uint32_t alpha) {
    corner.red_blue = halves(red, blue);
    corner.green_alpha = halves(green, alpha);
}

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
    bool has_colors_;
    Vector axes_[3];
    Vector origin_;
    std::int32_t eye_[3];
    std::int32_t plane_slack_;
    const Triangle* picked_[batch_triangles];
    std::size_t picked_count_ = 0;
    Corner corners_[batch_vertices];
};

}  // namespace console
