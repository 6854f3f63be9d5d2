#include "viewer/rasterizer.h"

#include <new>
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

// A block holds four attributes, with their whole parts and their fractions in separate words. `odd` has the first
// attribute and the third in its halves, and `even` the second and the fourth.
[[gnu::always_inline]] inline void write_block(std::uint64_t* words, const Slopes<std::uint64_t>& odd,
                                               const Slopes<std::uint64_t>& even) {
    const auto write = [words](int index, std::uint64_t a, std::uint64_t b) {
        constexpr std::uint64_t fractions = 0x0000FFFF0000FFFF;
        // Swaps a's fractions with b's whole parts.
        const std::uint64_t difference = (a ^ b >> 16) & fractions;
        words[index] = a ^ difference;
        words[index + 2] = b ^ difference << 16;
    };
    write(0, odd.start, even.start);
    write(1, odd.along_x, even.along_x);
    write(4, odd.along_edge, even.along_edge);
    write(5, odd.along_y, even.along_y);
}

[[gnu::always_inline]] inline Slopes<std::uint64_t> paired(const Gradient& high, const Gradient& low) {
    return {halves(high.start, low.start), halves(high.along_x, low.along_x), halves(high.along_edge, low.along_edge),
            halves(high.along_y, low.along_y)};
}

// One multiplication serves two channels. A borrow between them is a 65536th of a level.
[[gnu::always_inline]] inline void write_colors(std::uint64_t* words, const Plane& plane, const Corner& top,
                                                const Corner& middle, const Corner& bottom) {
    const auto factor = [](float value) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * fixed_one));
    };
    const std::uint64_t x_by_middle = factor(plane.x_by_middle), x_by_bottom = factor(plane.x_by_bottom);
    const std::uint64_t y_by_middle = factor(plane.y_by_middle), y_by_bottom = factor(plane.y_by_bottom);
    const std::uint64_t edge_by_bottom = factor(plane.edge_by_bottom),
                        start_by_bottom = factor(plane.rise * plane.edge_by_bottom);
    const auto slopes = [&](std::uint64_t Corner::*channels) __attribute__((always_inline)) {
        // The half keeps rounding from straying below 0.
        constexpr std::uint64_t half = 0x0000800000008000;
        const std::uint64_t to_middle = middle.*channels - top.*channels, to_bottom = bottom.*channels - top.*channels;
        return Slopes<std::uint64_t>{(top.*channels << 16) + half + to_bottom * start_by_bottom,
                                     to_middle * x_by_middle + to_bottom * x_by_bottom, to_bottom * edge_by_bottom,
                                     to_middle * y_by_middle + to_bottom * y_by_bottom};
    };
    write_block(words, slopes(&Corner::red_blue), slopes(&Corner::green_alpha));
}

// Only what clipping needs.
Corner between(const Corner& a, const Corner& b, float share) {
    Corner result;
    for (const auto member : {&Corner::across, &Corner::below, &Corner::depth, &Corner::s, &Corner::t}) {
        result.*member = a.*member + share * (b.*member - a.*member);
    }
    const auto weight = static_cast<std::uint64_t>(static_cast<std::int32_t>(256 * share));
    for (const auto member : {&Corner::red_blue, &Corner::green_alpha}) {
        result.*member = (a.*member * (256 - weight) + b.*member * weight) >> 8 & 0x000000FF000000FF;
    }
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
    : camera_(camera), list_(list), has_colors_(has_colors) {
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
        project(*corner);
        if (i >= 2) set_up(polygon.corners[0], polygon.corners[i - 1], corner);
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
    std::uint64_t* words = has_colors_ ? list_.add_primitive<22>() : list_.add_primitive<14>();
    if (!words) return;

    const float by_area = 1 / area;
    const Plane plane{bottom_y * by_area, -middle_y * by_area, -bottom_x * by_area,
                      middle_x * by_area, 1 / bottom_y,        -0.25F * static_cast<float>(top->row & 3)};
    const float major_slope = bottom_x * fixed_one * plane.edge_by_bottom;
    const float upper_slope = middle->row == top->row ? 0 : middle_x * (fixed_one / middle_y);
    const float lower_slope =
        middle->row == bottom->row ? 0 : (bottom->x - middle->x) * (fixed_one / (bottom->y - middle->y));

    constexpr std::uint32_t textured_with_depth = 0x0B << 24, with_colors = 0x04 << 24, major_edge_on_left = 1 << 23;
    const std::uint32_t command =
        textured_with_depth | (has_colors_ ? with_colors : 0) | (is_reversed ? major_edge_on_left : 0);
    words[0] = halves(command | (bottom->row & 0x3FFF), (middle->row & 0x3FFF) << 16 | (top->row & 0x3FFF));
    words[1] = halves(to_fixed(middle->x * fixed_one), to_fixed(lower_slope));
    words[2] = halves(to_fixed(top->x * fixed_one + plane.rise * major_slope), to_fixed(major_slope));
    words[3] = halves(to_fixed(top->x * fixed_one + plane.rise * upper_slope), to_fixed(upper_slope));
    if (has_colors_) {
        write_colors(words + 4, plane, *top, *middle, *bottom);
        words += 8;
    }

    // The RDP divides s and t by w in 16 bits, so the nearest corner gets the largest w that there is.
    const float least_depth = lesser(top->depth, lesser(middle->depth, bottom->depth));
    const float scale = least_depth * (largest_attribute / 32768 * fixed_one);
    const float top_w = top->nearness * scale, middle_w = middle->nearness * scale, bottom_w = bottom->nearness * scale;
    const Gradient s = to_gradient(plane.slopes(top->s * top_w, middle->s * middle_w, bottom->s * bottom_w));
    const Gradient t = to_gradient(plane.slopes(top->t * top_w, middle->t * middle_w, bottom->t * bottom_w));
    const Slopes<float> w = plane.slopes(32768 * top_w, 32768 * middle_w, 32768 * bottom_w);
    write_block(words + 4, paired(s, to_gradient(w)), paired(t, {}));

    // Depth runs from 0 on the near plane, and falls as w rises.
    const float fall = -camera_.nearest / least_depth;
    const Gradient depth = to_gradient({(largest_attribute + 1) * fixed_one + fall * w.start, fall * w.along_x,
                                        fall * w.along_edge, fall * w.along_y});
    words[12] = halves(depth.start, depth.along_x);
    words[13] = halves(depth.along_edge, depth.along_y);
}

}  // namespace console
