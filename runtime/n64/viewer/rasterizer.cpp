#include "viewer/rasterizer.h"

#include <bit>
#include <new>
#include <utility>

#include "formats/memory_map.h"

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

constexpr std::uint16_t textured_with_depth = 0x0B00, with_colors = 0x0400, major_edge_on_left = 0x80;

constexpr int eye_unit = 1024;
constexpr float farthest_z = 32700 * 65536.F;

// The offset makes truncation round to the nearest, left of the screen and above it too.
template <int Steps>
[[gnu::always_inline]] inline std::int32_t in_steps(float centre, float pixels) {
    return static_cast<std::int32_t>(Steps * pixels + (Steps * (centre + 512) + 0.5F)) - 512 * Steps;
}

[[gnu::always_inline]] inline void project(Corner& corner, float nearest) {
    const float nearness = corner.nearness = 1 / corner.depth;
    corner.x = static_cast<std::int16_t>(in_steps<32>(centre_x, corner.across * nearness));
    corner.y = static_cast<std::int16_t>(8 * in_steps<4>(centre_y, corner.below * nearness));
    corner.z = static_cast<std::int32_t>(farthest_z + 65536 - farthest_z * nearest * nearness);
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

// Only what clipping needs.
Corner between(const Corner& a, const Corner& b, float share) {
    Corner result;
    for (const auto member : {&Corner::across, &Corner::below, &Corner::depth}) {
        result.*member = a.*member + share * (b.*member - a.*member);
    }
    for (const auto member : {&Corner::s, &Corner::t}) {
        result.*member =
            static_cast<std::int16_t>(a.*member + static_cast<int>(share * static_cast<float>(b.*member - a.*member)));
    }
    const auto weight = static_cast<std::uint32_t>(static_cast<std::int32_t>(256 * share));
    const auto two_channels = [&](int shift) {
        constexpr std::uint32_t mask = 0x00FF00FF;
        return ((a.color >> shift & mask) * (256 - weight) + (b.color >> shift & mask) * weight) >> 8 & mask;
    };
    result.color = two_channels(8) << 8 | two_channels(0);
    return result;
}

// A convex polygon that is being clipped. Each of the five planes makes two corners and adds one, but rounding can
// make the polygon slightly concave.
struct Polygon {
    static constexpr int most = 16;
    Corner made[most];
    int made_count = 0;
    Corner* corners[most + 3];
    int count = 0;

    // Keeps the part on the positive side of the plane.
    void clip(Vector normal, float offset) {
        float heights[most + 3];
        Corner* before[most + 3];
        const int old_count = std::exchange(count, 0);
        for (int i = 0; i < old_count; ++i) {
            before[i] = corners[i];
            heights[i] = dot(normal, {before[i]->across, before[i]->below, before[i]->depth}) - offset;
        }
        for (int i = 0; i < old_count; ++i) {
            int inner = i, outer = i + 1 == old_count ? 0 : i + 1;
            if (heights[i] >= 0) corners[count++] = before[i];
            if ((heights[inner] >= 0) == (heights[outer] >= 0) || made_count == most) continue;
            // Always from the inside out, so that the two triangles on an edge get the same point.
            if (heights[inner] < 0) std::swap(inner, outer);
            Corner* corner = corners[count++] = &made[made_count++];
            new (corner)
                Corner(between(*before[inner], *before[outer], heights[inner] / (heights[inner] - heights[outer])));
        }
    }
};

}  // namespace

Rasterizer::Rasterizer(const Camera& camera, CommandList& list, bool has_colors)
    : camera_(camera),
      list_(list),
      command_(textured_with_depth | (has_colors ? with_colors : 0)),
      command_bytes_(8 * (has_colors ? colored_triangle_words : plain_triangle_words)) {
    const Vector axes[3] = {camera.focal_length * camera.right, camera.focal_length * camera.down, camera.forward};
    for (int i = 0; i < 3; ++i) axes_[i] = (1 / position_unit) * axes[i];
    origin_ = {-dot(axes[0], camera.eye), -dot(axes[1], camera.eye), -dot(axes[2], camera.eye)};
    // Clipping blends colours whether or not they are drawn.
    for (Corner& corner : corners_) set_color(corner, 0, 0, 0, 0);
    eye_[0] = static_cast<std::int32_t>(eye_unit * camera.eye.x);
    eye_[1] = static_cast<std::int32_t>(eye_unit * camera.eye.y);
    eye_[2] = static_cast<std::int32_t>(eye_unit * camera.eye.z);
    // A rounded normal is off by less than 1, and so is a rounded offset.
    plane_slack_ = static_cast<std::int32_t>(eye_unit * (length(camera.eye) + 1));
}

template <bool MayLeaveScreen>
void Rasterizer::transform(const Vertex* vertex, std::uint64_t wanted) {
    const Vector across = axes_[0], below = axes_[1], forward = axes_[2], origin = origin_;
    const float nearest = camera_.nearest;
    for (Corner* corner = corners_; wanted; wanted >>= 1, ++vertex, ++corner) {
        if (!(wanted & 1)) continue;
        const Vector position{static_cast<float>(vertex->x), static_cast<float>(vertex->y),
                              static_cast<float>(vertex->z)};
        corner->across = dot(across, position) + origin.x;
        corner->below = dot(below, position) + origin.y;
        corner->depth = dot(forward, position) + origin.z;
        corner->s = vertex->s;
        corner->t = vertex->t;
        corner->outside = MayLeaveScreen ? edges_beyond(*corner, nearest) : 0;
        if (!(corner->outside & needs_clipping)) project(*corner, nearest);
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
        Corner &a = corners_[triangle->a], &b = corners_[triangle->b], &c = corners_[triangle->c];
        if (a.outside & b.outside & c.outside & off_screen) continue;
        if ((a.outside | b.outside | c.outside) & needs_clipping) {
            clip(a, b, c);
        } else {
            set_up(&a, &b, &c);
        }
    }
}

void Rasterizer::clip(Corner& a, Corner& b, Corner& c) {
    Polygon polygon;
    for (Corner* corner : {&a, &b, &c}) polygon.corners[polygon.count++] = corner;
    if ((a.outside | b.outside | c.outside) & too_near) polygon.clip({0, 0, 1}, camera_.nearest);
    for (const Vector side : {Vector{1, 0, guard_band}, {-1, 0, guard_band}, {0, 1, guard_band}, {0, -1, guard_band}}) {
        polygon.clip(side, 0);
    }
    for (int i = 0; i < polygon.count; ++i) {
        Corner* corner = polygon.corners[i];
        corner->depth = greater(corner->depth, camera_.nearest);
        project(*corner, camera_.nearest);
        if (i >= 2) set_up(polygon.corners[0], polygon.corners[i - 1], corner);
    }
}

[[gnu::always_inline]] inline void Rasterizer::set_up(const Corner* top, const Corner* middle, const Corner* bottom) {
    bool is_reversed = false;
    const auto order = [&](const Corner*& upper, const Corner*& lower) {
        if (upper->y <= lower->y) return;
        std::swap(upper, lower);
        is_reversed = !is_reversed;
    };
    order(top, middle);
    order(middle, bottom);
    order(top, middle);
    // Without antialiasing, only what crosses the top of a row of pixels is drawn.
    if ((top->y + 31) >> 5 == (bottom->y + 31) >> 5) return;

    const std::int32_t area = (middle->x - top->x) * (bottom->y - top->y) - (bottom->x - top->x) * (middle->y - top->y);
    const std::int32_t facing_area = is_reversed ? area : -area;
    if (facing_area <= 0) return;
    TriangleOrder* out = list_.add_triangle();
    if (!out) return;

    out->command = command_ | (is_reversed ? major_edge_on_left : 0);
    out->bytes = command_bytes_;
    // The scale would overflow for a triangle of under an eighth of a pixel, which needs no true slopes.
    const auto bits = std::bit_cast<std::uint32_t>(1 / static_cast<float>(facing_area < 256 ? 256 : facing_area));
    const std::int32_t scale = 1 << ((bits >> 23) - 127 + 38);
    out->area_scale = is_reversed ? scale : -scale;
    out->area_mantissa = bits >> 8 | 0x8000;

    // The RDP divides s and t by w in 16 bits, so the nearest corner gets the largest w that there is.
    const float weight = 65400 * lesser(top->depth, lesser(middle->depth, bottom->depth));
    const auto put = [&](int index, const Corner& corner) {
        out->weights[index] = static_cast<std::int32_t>(weight * corner.nearness);
        out->corners[index] = corner;
    };
    put(0, *top);
    put(1, *middle);
    put(2, *bottom);
}

}  // namespace console
