#include "viewer/clipping.h"

#include <utility>

namespace console {
namespace {

ClipCorner between(ClipCorner a, const ClipCorner& b, float share) {
    a.seen = a.seen + share * (b.seen - a.seen);
    a.position = a.position + share * (b.position - a.position);
    a.s += share * (b.s - a.s);
    a.t += share * (b.t - a.t);
    const auto weight = static_cast<std::uint32_t>(static_cast<std::int32_t>(256 * share));
    const auto two_channels = [&](int shift) {
        constexpr std::uint32_t mask = 0x00FF00FF;
        return ((a.color >> shift & mask) * (256 - weight) + (b.color >> shift & mask) * weight) >> 8 & mask;
    };
    a.color = two_channels(8) << 8 | two_channels(0);
    return a;
}

}  // namespace

ToCamera::ToCamera(const Camera& camera) {
    const Vector rows[3] = {camera.focal_length * camera.right, camera.focal_length * camera.down, camera.forward};
    for (int i = 0; i < 3; ++i) axes[i] = (1 / position_unit) * rows[i];
    origin = {-dot(rows[0], camera.eye), -dot(rows[1], camera.eye), -dot(rows[2], camera.eye)};
}

std::uint8_t edges_beyond(Vector seen, float nearest) {
    std::uint8_t outside = seen.z < nearest ? too_near : Outside{};
    const float half_width = (0.5F * screen_width + 1) * seen.z, half_height = (0.5F * screen_height + 1) * seen.z;
    const float across = __builtin_fabsf(seen.x), below = __builtin_fabsf(seen.y);
    if (across <= half_width && below <= half_height) return outside;
    if (seen.x < -half_width) outside |= left;
    if (seen.x > half_width) outside |= right;
    if (seen.y < -half_height) outside |= above;
    if (seen.y > half_height) outside |= beneath;
    return greater(across, below) > guard_band * seen.z ? outside | past_guard_band : outside;
}

ClipCorner::ClipCorner(const Vertex& vertex, std::uint32_t rgba, const ToCamera& to_camera)
    : seen(to_camera(vertex)),
      position{static_cast<float>(vertex.x), static_cast<float>(vertex.y), static_cast<float>(vertex.z)},
      s(vertex.s),
      t(vertex.t),
      color(rgba) {}

Vertex ClipCorner::rounded() const {
    // The offset makes truncation round negative numbers to the nearest too.
    const auto whole = [](float value) {
        return static_cast<std::int16_t>(static_cast<int>(value + 65536.5F) - 65536);
    };
    return {whole(position.x), whole(position.y), whole(position.z), whole(s), whole(t)};
}

ClippedTriangle::ClippedTriangle(const ClipCorner& a, const ClipCorner& b, const ClipCorner& c, float nearest) {
    corners_[0] = &a;
    corners_[1] = &b;
    corners_[2] = &c;
    clip({0, 0, 1}, nearest);
    clip({1, 0, guard_band}, 0);
    clip({-1, 0, guard_band}, 0);
    clip({0, 1, guard_band}, 0);
    clip({0, -1, guard_band}, 0);
}

// Keeps the part on the positive side of the plane.
void ClippedTriangle::clip(Vector normal, float offset) {
    float heights[most_corners];
    const ClipCorner* before[most_corners];
    const int old_count = std::exchange(count_, 0);
    for (int i = 0; i < old_count; ++i) {
        before[i] = corners_[i];
        heights[i] = dot(normal, before[i]->seen) - offset;
    }
    for (int i = 0; i < old_count; ++i) {
        int inner = i, outer = i + 1 == old_count ? 0 : i + 1;
        if (heights[i] >= 0) corners_[count_++] = before[i];
        if ((heights[inner] >= 0) == (heights[outer] >= 0) || made_count_ == most_made) continue;
        // Always from the inside out, so that the two triangles on an edge get the same point.
        if (heights[inner] < 0) std::swap(inner, outer);
        made_[made_count_] =
            between(*before[inner], *before[outer], heights[inner] / (heights[inner] - heights[outer]));
        corners_[count_++] = &made_[made_count_++];
    }
}

}  // namespace console
