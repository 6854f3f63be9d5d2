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
    float s, t;             // likewise over depth
    float depth;
    float across, below;  // x and y, times depth, from the centre of the screen
    const Vertex* vertex;
};

class Rasterizer {
public:
    Rasterizer(const Camera& camera, CommandList& list);

    // Transforms up to batch_vertices, for the triangles that follow.
    void load(std::span<const Vertex> vertices);
    // The first triangle that faces the camera and may be on the screen, or `last`.
    const Triangle* first_visible(const Triangle* first, const Triangle* last) const;
    // Draws those that are visible.
    void draw(const Triangle* first, const Triangle* last);

private:
    void clip(const Corner& a, const Corner& b, const Corner& c);
    void set_up(const Corner* top, const Corner* middle, const Corner* bottom);

    CommandList& list_;
    Vector axes_[3];
    Vector origin_;
    float nearest_;
    Corner corners_[batch_vertices];
};

}  // namespace console
