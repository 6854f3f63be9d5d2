// Cuts triangles at the near plane and the guard band.
#pragma once

#include "viewer/camera.h"

namespace console {

// Which edges of the screen and of the guard band a point lies beyond.
enum Outside : std::uint8_t { left = 1, right = 2, above = 4, beneath = 8, too_near = 16, past_guard_band = 32 };
constexpr std::uint8_t off_screen = left | right | above | beneath | too_near;
constexpr std::uint8_t needs_clipping = too_near | past_guard_band;

// Finds a vertex in the camera's space: x and y from the centre of the screen in pixels, times the depth; and the
// depth.
class ToCamera {
public:
    explicit ToCamera(const Camera& camera);

    Vector operator()(const Vertex& vertex) const {
        const Vector p{static_cast<float>(vertex.x), static_cast<float>(vertex.y), static_cast<float>(vertex.z)};
        return Vector{dot(axes[0], p), dot(axes[1], p), dot(axes[2], p)} + origin;
    }

    Vector axes[3];
    Vector origin;
};

std::uint8_t edges_beyond(Vector seen, float nearest);

struct ClipCorner {
    Vector seen;  // as ToCamera gives it
    Vector position;
    float s, t;
    std::uint32_t color;

    ClipCorner(const Vertex& vertex, std::uint32_t rgba, const ToCamera& to_camera);
    Vertex rounded() const;
};

// A convex polygon. Each of the five planes makes two corners and adds one, but rounding can make it slightly concave.
class ClippedTriangle {
public:
    static constexpr int most_made = 12, most_corners = most_made + 3;

    ClippedTriangle(const ClipCorner& a, const ClipCorner& b, const ClipCorner& c, float nearest);

    int size() const { return count_; }
    const ClipCorner& operator[](int index) const { return *corners_[index]; }

private:
    void clip(Vector normal, float offset);

    union {
        ClipCorner made_[most_made];
    };
    int made_count_ = 0;
    const ClipCorner* corners_[most_corners];
    int count_ = 3;
};

}  // namespace console
