#include "game/floor.h"

#include <span>

#include "formats/words.h"

namespace console {

std::optional<FloorPoint> floor_below(const Header& header, Vector place) {
    // Simplifying may have lifted the floor a little above an object's feet.
    constexpr float allowance = 0.004F;
    if (greater(__builtin_fabsf(place.x), __builtin_fabsf(place.z)) > 1) return std::nullopt;
    // In whole numbers, no point falls between two triangles. The areas fit, since the scene lies within 1.
    const auto x = static_cast<std::int32_t>(position_unit * place.x),
               z = static_cast<std::int32_t>(position_unit * place.z);
    const float highest = position_unit * (place.y + allowance);
    float best = -2 * position_unit;
    std::optional<FloorPoint> found;
    for (std::uint32_t i = 0; i < header.batch_count; ++i) {
        const Batch& batch = at<Batch>(header.batches)[i];
        const Vector offset{batch.centre.x - place.x, 0, batch.centre.z - place.z};
        const float reach = batch.radius + allowance;
        if (dot(offset, offset) > reach * reach) continue;
        const Vertex* vertices = at<Vertex>(batch.vertices);
        const auto area = [&](const Vertex& a, const Vertex& b) {
            return (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z);
        };
        for (const Triangle t : std::span(at<Triangle>(batch.triangles), batch.triangle_count)) {
            const Vertex &a = vertices[t.a], &b = vertices[t.b], &c = vertices[t.c];
            if (area(b, c) < 0 || area(c, a) < 0 || area(a, b) < 0) continue;
            const Vector areas{static_cast<float>(area(b, c)), static_cast<float>(area(c, a)),
                               static_cast<float>(area(a, b))};
            const float whole = areas.x + areas.y + areas.z;
            if (whole == 0) continue;
            const Vector weights = 1 / whole * areas;
            const float height = dot(weights, {1.F * a.y, 1.F * b.y, 1.F * c.y});
            if (height > highest || height <= best) continue;
            best = height;
            found = {i, {t.a, t.b, t.c}, {weights.x, weights.y, weights.z}};
        }
    }
    return found;
}

}  // namespace console
