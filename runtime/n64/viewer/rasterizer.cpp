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

constexpr int eye_unit = 1024;
constexpr float fixed_one = 65536;
constexpr float largest_attribute = 32700;

std::uint32_t to_fixed(float scaled) { return static_cast<std::uint32_t>(static_cast<std::int32_t>(scaled)); }

[[gnu::always_inline]] inline void project(Corner& corner) {
    const float nearness = corner.nearness = 1 / corner.depth;
    corner.x = centre_x + corner.across * nearness;
    // The offset makes truncation round to the nearest quarter, above the screen too.
    const float lowered = corner.below * nearness + (centre_y + 512.125F);
    corner.row = static_cast<std::int32_t>(4 * lowered) - 2048;
    corner.y = 0.25F * static_cast<float>(corner.row);
}

[[gnu::always_inline]] inline std::uint32_t edges_beyond(const Corner& corner, float nearest) {
    std::uint32_t outside = corner.depth < nearest ? too_near : Outside{};
    const float half_width = (0.5F * screen_width + 1) * corner.depth;
    const float half_height = (0.5F * screen_height + 1) * corner.depth;
    const float across = __builtin_fabsf(corner.across), below = __builtin_fabsf(corner.below);
    if (across <= half_width && below <= half_height) return outside;
    if (corner.across < -half_width) outside |= left;
    if (corner.across > half_width) outside |= right;
    if (corner.below < -half_height) outside |= above;
    if (corner.below > half_height) outside |= beneath;
    return greater(across, below) > guard_band * corner.depth ? outside | past_guard_band : outside;
}

// An attribute's value where the major edge starts, and its change along x, that edge and y.
template <class Number>
struct Slopes {
    Number start{}, along_x{}, along_edge{}, along_y{};
};

// In 16.16 fixed point.
using Gradient = Slopes<std::uint32_t>;

[[gnu::always_inline]] inline Gradient to_gradient(const Slopes<float>& slopes) {
    // The start may lie outside the triangle and out of range. It wraps round, and wraps back along the edge.
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(slopes.start)), to_fixed(slopes.along_x),
            to_fixed(slopes.along_edge), to_fixed(slopes.along_y)};
}

// Turns the attributes at a triangle's corners, times fixed_one, into slopes.
struct Plane {
    float x_by_middle, x_by_bottom, y_by_middle, y_by_bottom, edge_by_bottom;
    float rise;  // from the top corner to the start of its row: 0 to -0.75

    [[gnu::always_inline]] Slopes<float> slopes(float top, float middle, float bottom) const {
        const float to_middle = middle - top, to_bottom = bottom - top;
        const float along_x = to_middle * x_by_middle + to_bottom * x_by_bottom;
        const float along_y = to_middle * y_by_middle + to_bottom * y_by_bottom;
        const float along_edge = to_bottom * edge_by_bottom;
        // Only slivers overflow, and the CPU would raise an exception on converting them.
        const float steepness = __builtin_fabsf(along_x) + __builtin_fabsf(along_y) + __builtin_fabsf(along_edge);
        if (steepness > largest_attribute * fixed_one) [[unlikely]] {
            return {top};
        }
        return {top + rise * along_edge, along_x, along_edge, along_y};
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

Rasterizer::Rasterizer(const Camera& camera, CommandList& list) : camera_(camera), list_(list) {
    const Vector axes[3] = {camera.focal_length * camera.right, camera.focal_length * camera.down, camera.forward};
    for (int i = 0; i < 3; ++i) axes_[i] = (1 / position_unit) * axes[i];
    origin_ = {-dot(axes[0], camera.eye), -dot(axes[1], camera.eye), -dot(axes[2], camera.eye)};
    eye_[0] = static_cast<std::int32_t>(eye_unit * camera.eye.x);
    eye_[1] = static_cast<std::int32_t>(eye_unit * camera.eye.y);
    eye_[2] = static_cast<std::int32_t>(eye_unit * camera.eye.z);
    // A rounded normal is off by less than 1, and so is a rounded offset.
    plane_slack_ = static_cast<std::int32_t>(eye_unit * (length(camera.eye) + 1));
}

template <bool MayLeaveScreen>
void Rasterizer::transform(const Vertex* vertex, std::uint64_t wanted) {
    const Vector across = axes_[0], below = axes_[1], forward = axes_[2], origin = origin_;
    for (Corner* corner = corners_; wanted; wanted >>= 1, ++vertex, ++corner) {
        if (!(wanted & 1)) continue;
        const Vector position{static_cast<float>(vertex->x), static_cast<float>(vertex->y),
                              static_cast<float>(vertex->z)};
        corner->across = dot(across, position) + origin.x;
        corner->below = dot(below, position) + origin.y;
        corner->depth = dot(forward, position) + origin.z;
        corner->s = vertex->s;
        corner->t = vertex->t;
        corner->outside = MayLeaveScreen ? edges_beyond(*corner, camera_.nearest) : 0;
        if (!(corner->outside & needs_clipping)) project(*corner);
    }
}

std::uint64_t Rasterizer::load(const Batch& batch, const Vertex* vertices, const Triangle* triangles) {
    const std::int32_t x = eye_[0], y = eye_[1], z = eye_[2], slack = plane_slack_;
    std::uint64_t wanted = 0;
    const Triangle** picked = picked_;
    for (const Triangle& t : std::span(triangles, batch.triangle_count)) {
        if (t.normal_x * x + t.normal_y * y + t.normal_z * z + slack < t.offset * eye_unit) continue;
        *picked++ = &t;
        wanted |= std::uint64_t{1} << t.a | std::uint64_t{1} << t.b | std::uint64_t{1} << t.c;
    }
    picked_count_ = picked - picked_;
    if (camera_.is_clear_of_edges(batch)) {
        transform<false>(vertices, wanted);
    } else {
        transform<true>(vertices, wanted);
    }
    return wanted;
}

void Rasterizer::draw() {
    for (const Triangle* triangle : std::span(picked_, picked_count_)) {
        const Corner &a = corners_[triangle->a], &b = corners_[triangle->b], &c = corners_[triangle->c];
        if (a.outside & b.outside & c.outside & off_screen) continue;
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
        points[0][count++] = {corner->across, corner->below, corner->depth, corner->s, corner->t};
    }
    count = clip_to_plane(points[0], count, points[1], {0, 0, 1}, camera_.nearest);
    count = clip_to_plane(points[1], count, points[0], {1, 0, guard_band}, 0);
    count = clip_to_plane(points[0], count, points[1], {-1, 0, guard_band}, 0);
    count = clip_to_plane(points[1], count, points[0], {0, 1, guard_band}, 0);
    count = clip_to_plane(points[0], count, points[1], {0, -1, guard_band}, 0);

    Corner fan[most_clip_points];
    for (int i = 0; i < count; ++i) {
        const ClipPoint& point = points[1][i];
        fan[i].across = point.across;
        fan[i].below = point.below;
        fan[i].depth = greater(point.depth, camera_.nearest);
        fan[i].s = point.s;
        fan[i].t = point.t;
        project(fan[i]);
        if (i >= 2) set_up(&fan[0], &fan[i - 1], &fan[i]);
    }
}

void Rasterizer::set_up(const Corner* top, const Corner* middle, const Corner* bottom) {
    bool is_reversed = false;
    const auto order = [&](const Corner*& upper, const Corner*& lower) {
        if (upper->row <= lower->row) return;
        std::swap(upper, lower);
        is_reversed = !is_reversed;
    };
    order(top, middle);
    order(middle, bottom);
    order(top, middle);
    // Without antialiasing, only what crosses the top of a row of pixels is drawn.
    if ((top->row + 3) >> 2 == (bottom->row + 3) >> 2) return;

    const float middle_x = middle->x - top->x, middle_y = middle->y - top->y;
    const float bottom_x = bottom->x - top->x, bottom_y = bottom->y - top->y;
    const float area = middle_x * bottom_y - bottom_x * middle_y;
    const float facing_area = is_reversed ? area : -area;
    if (facing_area < 1e-3F) return;
    std::uint32_t* words = list_.add_primitive(28);
    if (!words) return;

    const float by_area = 1 / area;
    const Plane plane{bottom_y * by_area, -middle_y * by_area, -bottom_x * by_area,
                      middle_x * by_area, 1 / bottom_y,        -0.25F * static_cast<float>(top->row & 3)};
    const float major_slope = bottom_x * fixed_one * plane.edge_by_bottom;
    const float upper_slope = middle->row == top->row ? 0 : middle_x * (fixed_one / middle_y);
    const float lower_slope =
        middle->row == bottom->row ? 0 : (bottom->x - middle->x) * (fixed_one / (bottom->y - middle->y));

    constexpr std::uint32_t textured_with_depth = 0x0B << 24, major_edge_on_left = 1 << 23;
    words[0] = textured_with_depth | (is_reversed ? major_edge_on_left : 0) | (bottom->row & 0x3FFF);
    words[1] = (middle->row & 0x3FFF) << 16 | (top->row & 0x3FFF);
    words[2] = to_fixed(middle->x * fixed_one);
    words[3] = to_fixed(lower_slope);
    words[4] = to_fixed(top->x * fixed_one + plane.rise * major_slope);
    words[5] = to_fixed(major_slope);
    words[6] = to_fixed(top->x * fixed_one + plane.rise * upper_slope);
    words[7] = to_fixed(upper_slope);

    // The RDP divides s and t by w in 16 bits, so the nearest corner gets the largest w that there is.
    const float least_depth = lesser(top->depth, lesser(middle->depth, bottom->depth));
    const float scale = least_depth * (largest_attribute / 32768 * fixed_one);
    const float top_w = top->nearness * scale, middle_w = middle->nearness * scale, bottom_w = bottom->nearness * scale;
    write_pair(words + 8, to_gradient(plane.slopes(top->s * top_w, middle->s * middle_w, bottom->s * bottom_w)),
               to_gradient(plane.slopes(top->t * top_w, middle->t * middle_w, bottom->t * bottom_w)));
    const Slopes<float> w = plane.slopes(32768 * top_w, 32768 * middle_w, 32768 * bottom_w);
    write_pair(words + 9, to_gradient(w), {});

    // Depth runs from 0 on the near plane, and falls as w rises.
    const float fall = -camera_.nearest / least_depth;
    const Gradient depth = to_gradient({(largest_attribute + 1) * fixed_one + fall * w.start, fall * w.along_x,
                                        fall * w.along_edge, fall * w.along_y});
    words[24] = depth.start;
    words[25] = depth.along_x;
    words[26] = depth.along_edge;
    words[27] = depth.along_y;
}

}  // namespace console
