#include "viewer/rasterizer.h"

#include <utility>

#include "system/memory_map.h"

namespace console {
namespace {

// The RDP samples a pixel at its top left corner, so the centre of the picture lies half a pixel that way.
constexpr float centre_x = 0.5F * screen_width - 0.5F;
constexpr float centre_y = 0.5F * screen_height - 0.5F;
// The RDP's scissor trims whatever lies within this many pixels of the centre; only what lies beyond is clipped.
constexpr float guard_band = 360;

enum Outside : std::uint32_t { left = 1, right = 2, above = 4, beneath = 8, too_near = 16, past_guard_band = 32 };
constexpr std::uint32_t off_screen = left | right | above | beneath | too_near;
constexpr std::uint32_t needs_clipping = too_near | past_guard_band;

constexpr float fixed_one = 65536;
constexpr float largest_attribute = 32700;

std::uint32_t to_fixed(float scaled) { return static_cast<std::uint32_t>(static_cast<std::int32_t>(scaled)); }

void project(Corner& corner, float s, float t) {
    const float nearness = 1 / corner.depth;
    corner.nearness = nearness;
    corner.s = s * nearness;
    corner.t = t * nearness;
    corner.x = centre_x + corner.across * nearness;
    // The offset makes truncation round to the nearest quarter, above the screen too.
    corner.row = static_cast<std::int32_t>(4 * corner.below * nearness + (4 * centre_y + 2048.5F)) - 2048;
    corner.y = 0.25F * static_cast<float>(corner.row);
}

// Positive for a triangle that faces away.
float twice_area(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

// An attribute's value where the major edge starts, and its change along x, that edge and y, in 16.16 fixed point.
struct Gradient {
    std::uint32_t start = 0, along_x = 0, along_edge = 0, along_y = 0;
};

// Turns the attributes at a triangle's corners into gradients.
struct Plane {
    float x_by_middle, x_by_bottom, y_by_middle, y_by_bottom, edge_by_bottom;
    float rise;  // from the top corner to the start of its row: 0 to -0.75

    [[gnu::always_inline]] Gradient gradient(float top, float middle, float bottom) const {
        const float to_middle = middle - top, to_bottom = bottom - top;
        const float along_x = to_middle * x_by_middle + to_bottom * x_by_bottom;
        const float along_y = to_middle * y_by_middle + to_bottom * y_by_bottom;
        const float along_edge = to_bottom * edge_by_bottom;
        const float start = top * fixed_one + rise * along_edge;
        // Only slivers overflow, and the CPU would raise an exception on converting them.
        const float steepness = __builtin_fabsf(along_x) + __builtin_fabsf(along_y) + __builtin_fabsf(along_edge);
        if (steepness > 32767 * fixed_one) [[unlikely]] {
            return {to_fixed(top * fixed_one)};
        }
        // The start may lie outside the triangle and out of range. It wraps round, and wraps back along the edge.
        return {to_fixed(0.5F * start) << 1, to_fixed(along_x), to_fixed(along_edge), to_fixed(along_y)};
    }
};

// Half of an attribute block: two attributes, with their whole parts and their fractions in separate words.
[[gnu::always_inline]] inline void write_pair(std::uint32_t* words, const Gradient& first, const Gradient& second) {
    const auto write = [words](int index, std::uint32_t a, std::uint32_t b) {
        words[index] = (a & 0xFFFF0000) | b >> 16;
        words[index + 4] = a << 16 | (b & 0xFFFF);
    };
    write(0, first.start, second.start);
    write(2, first.along_x, second.along_x);
    write(8, first.along_edge, second.along_edge);
    write(10, first.along_y, second.along_y);
}

struct ClipPoint {
    float across, below, depth, s, t;
};

ClipPoint between(const ClipPoint& a, const ClipPoint& b, float share) {
    const auto mix = [share](float from, float to) { return from + share * (to - from); };
    return {mix(a.across, b.across), mix(a.below, b.below), mix(a.depth, b.depth), mix(a.s, b.s), mix(a.t, b.t)};
}

// Each of the five planes can add a corner to a convex polygon. Rounding can make one slightly concave.
constexpr int most_clip_points = 12;

// Keeps the part of a polygon on the positive side of the plane, and returns its number of corners.
int clip_to_plane(const ClipPoint* from, int count, ClipPoint* to, Vector normal, float offset) {
    const auto height = [&](const ClipPoint& p) { return dot(normal, {p.across, p.below, p.depth}) - offset; };
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= most_clip_points; ++i) {
        const ClipPoint& a = from[i];
        const ClipPoint& b = from[i + 1 == count ? 0 : i + 1];
        const float height_a = height(a), height_b = height(b);
        if (height_a >= 0) to[kept++] = a;
        // Always from the inside out, so that the two triangles on an edge get the same point.
        if (height_a >= 0 && height_b < 0) to[kept++] = between(a, b, height_a / (height_a - height_b));
        if (height_a < 0 && height_b >= 0) to[kept++] = between(b, a, height_b / (height_b - height_a));
    }
    return kept;
}

}  // namespace

Rasterizer::Rasterizer(const Camera& camera, CommandList& list) : list_(list), nearest_(camera.nearest) {
    const Vector axes[3] = {camera.focal_length * camera.right, camera.focal_length * camera.down, camera.forward};
    for (int i = 0; i < 3; ++i) axes_[i] = (1 / position_unit) * axes[i];
    origin_ = {-dot(axes[0], camera.eye), -dot(axes[1], camera.eye), -dot(axes[2], camera.eye)};
}

void Rasterizer::load(std::span<const Vertex> vertices) {
    Corner* corner = corners_;
    for (const Vertex& vertex : vertices) {
        const Vector position{static_cast<float>(vertex.x), static_cast<float>(vertex.y), static_cast<float>(vertex.z)};
        const float across = corner->across = dot(axes_[0], position) + origin_.x;
        const float below = corner->below = dot(axes_[1], position) + origin_.y;
        const float depth = corner->depth = dot(axes_[2], position) + origin_.z;
        corner->vertex = &vertex;

        std::uint32_t outside = depth < nearest_ ? too_near : Outside{};
        const float half_width = (0.5F * screen_width + 1) * depth, half_height = (0.5F * screen_height + 1) * depth;
        if (__builtin_fabsf(across) > half_width || __builtin_fabsf(below) > half_height) {
            if (across < -half_width) outside |= left;
            if (across > half_width) outside |= right;
            if (below < -half_height) outside |= above;
            if (below > half_height) outside |= beneath;
            if (greater(__builtin_fabsf(across), __builtin_fabsf(below)) > guard_band * depth) {
                outside |= past_guard_band;
            }
        }
        corner->outside = outside;
        if (!(outside & needs_clipping)) project(*corner, vertex.s, vertex.t);
        ++corner;
    }
}

const Triangle* Rasterizer::first_visible(const Triangle* first, const Triangle* last) const {
    for (; first != last; ++first) {
        const Corner &a = corners_[first->a], &b = corners_[first->b], &c = corners_[first->c];
        if (a.outside & b.outside & c.outside & off_screen) continue;
        if ((a.outside | b.outside | c.outside) & needs_clipping || twice_area(a, b, c) < 0) break;
    }
    return first;
}

void Rasterizer::draw(const Triangle* first, const Triangle* last) {
    for (; (first = first_visible(first, last)) != last; ++first) {
        const Corner &a = corners_[first->a], &b = corners_[first->b], &c = corners_[first->c];
        if ((a.outside | b.outside | c.outside) & needs_clipping) {
            clip(a, b, c);
        } else {
            set_up(&a, &b, &c);
        }
    }
}

void Rasterizer::clip(const Corner& a, const Corner& b, const Corner& c) {
    ClipPoint points[2][most_clip_points];
    int count = 0;
    for (const Corner* corner : {&a, &b, &c}) {
        points[0][count++] = {corner->across, corner->below, corner->depth, static_cast<float>(corner->vertex->s),
                              static_cast<float>(corner->vertex->t)};
    }
    count = clip_to_plane(points[0], count, points[1], {0, 0, 1}, nearest_);
    count = clip_to_plane(points[1], count, points[0], {1, 0, guard_band}, 0);
    count = clip_to_plane(points[0], count, points[1], {-1, 0, guard_band}, 0);
    count = clip_to_plane(points[1], count, points[0], {0, 1, guard_band}, 0);
    count = clip_to_plane(points[0], count, points[1], {0, -1, guard_band}, 0);

    Corner fan[most_clip_points];
    for (int i = 0; i < count; ++i) {
        const ClipPoint& point = points[1][i];
        fan[i].across = point.across;
        fan[i].below = point.below;
        fan[i].depth = greater(point.depth, nearest_);
        project(fan[i], point.s, point.t);
        if (i >= 2 && twice_area(fan[0], fan[i - 1], fan[i]) < 0) set_up(&fan[0], &fan[i - 1], &fan[i]);
    }
}

void Rasterizer::set_up(const Corner* top, const Corner* middle, const Corner* bottom) {
    if (top->row > middle->row) std::swap(top, middle);
    if (middle->row > bottom->row) std::swap(middle, bottom);
    if (top->row > middle->row) std::swap(top, middle);
    // Without antialiasing, only what crosses the top of a row of pixels is drawn.
    if ((top->row + 3) >> 2 == (bottom->row + 3) >> 2) return;

    const float middle_x = middle->x - top->x, middle_y = middle->y - top->y;
    const float bottom_x = bottom->x - top->x, bottom_y = bottom->y - top->y;
    const float area = middle_x * bottom_y - bottom_x * middle_y;
    if (__builtin_fabsf(area) < 1e-3F) return;
    std::uint32_t* words = list_.add_primitive(28);
    if (!words) return;

    const float by_area = fixed_one / area;
    const Plane plane{bottom_y * by_area,  -middle_y * by_area,  -bottom_x * by_area,
                      middle_x * by_area, fixed_one / bottom_y, -0.25F * static_cast<float>(top->row & 3)};
    const float major_slope = bottom_x * plane.edge_by_bottom;
    const float upper_slope = middle->row == top->row ? 0 : middle_x * (fixed_one / middle_y);
    const float lower_slope =
        middle->row == bottom->row ? 0 : (bottom->x - middle->x) * (fixed_one / (bottom->y - middle->y));

    constexpr std::uint32_t textured_with_depth = 0x0B << 24, major_edge_on_left = 1 << 23;
    words[0] = textured_with_depth | (area > 0 ? major_edge_on_left : 0) | (bottom->row & 0x3FFF);
    words[1] = (middle->row & 0x3FFF) << 16 | (top->row & 0x3FFF);
    words[2] = to_fixed(middle->x * fixed_one);
    words[3] = to_fixed(lower_slope);
    words[4] = to_fixed(top->x * fixed_one + plane.rise * major_slope);
    words[5] = to_fixed(major_slope);
    words[6] = to_fixed(top->x * fixed_one + plane.rise * upper_slope);
    words[7] = to_fixed(upper_slope);

    // The RDP divides s and t by w in 16 bits, so the nearest corner gets the largest w that there is.
    const float scale = lesser(top->depth, lesser(middle->depth, bottom->depth)) * (largest_attribute / 32768);
    const float w_scale = 32768 * scale;
    write_pair(words + 8, plane.gradient(top->s * scale, middle->s * scale, bottom->s * scale),
               plane.gradient(top->t * scale, middle->t * scale, bottom->t * scale));
    write_pair(words + 9,
               plane.gradient(top->nearness * w_scale, middle->nearness * w_scale, bottom->nearness * w_scale), {});

    const auto z = [scale = largest_attribute * nearest_](const Corner* corner) {
        return (largest_attribute + 1) - scale * corner->nearness;
    };
    const Gradient depth = plane.gradient(z(top), z(middle), z(bottom));
    words[24] = depth.start;
    words[25] = depth.along_x;
    words[26] = depth.along_edge;
    words[27] = depth.along_y;
}

}  // namespace console
