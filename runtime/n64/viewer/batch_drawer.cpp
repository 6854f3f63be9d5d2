#include "viewer/batch_drawer.h"

#include "viewer/clipping.h"

namespace console {
namespace {

// The RDP divides s and t by w in 16 bits, so a larger w is more exact. The rest of the range is for pixels at the edge
// of a triangle, which are worked out a little beyond it.
constexpr float largest_w = 30000;
// Depths start a little before the near plane, since the corners that clipping makes are rounded.
constexpr float depth_start = 0.98F;
// The mean place of the eight points of a pixel at which the RDP tests coverage. Without antialiasing, it tests the
// corner.
constexpr float coverage_centre = 0.375F;

std::int32_t fixed(float value) { return static_cast<std::int32_t>(65536 * value); }

ViewRow view_row(Vector axis, float origin) {
    const float values[] = {axis.x, axis.y, axis.z, origin / position_unit};
    ViewRow row;
    for (int i = 0; i < 4; ++i) {
        const std::int32_t number = fixed(65536 * values[i]);
        row.wholes[i] = static_cast<std::int16_t>(number >> 16);
        row.fractions[i] = static_cast<std::uint16_t>(number);
    }
    return row;
}

// Triangles that clipping has made, on their way to the RSP.
struct Fragments {
    Vertex vertices[batch_vertices];
    std::uint32_t colors[batch_vertices];
    Triangle triangles[batch_vertices];
    std::uint8_t vertex_count = 0, triangle_count = 0;
    float least_depth = 0;

    Fragments() {}  // NOLINT(modernize-use-equals-default): the arrays are not to be cleared

    void add(const ClippedTriangle& polygon) {
        const std::uint8_t first = vertex_count;
        for (int i = 0; i < polygon.size(); ++i, ++vertex_count) {
            vertices[vertex_count] = polygon[i].rounded();
            colors[vertex_count] = polygon[i].color;
            least_depth = vertex_count == 0 ? polygon[i].seen.z : lesser(least_depth, polygon[i].seen.z);
            if (i >= 2)
                triangles[triangle_count++] = {first, static_cast<std::uint8_t>(vertex_count - 1), vertex_count};
        }
    }

    // Leaves it empty.
    Geometry take(bool has_colors) {
        const Geometry all{{vertices, vertex_count}, has_colors ? colors : nullptr, {triangles, triangle_count}};
        vertex_count = triangle_count = 0;
        return all;
    }
};

template <class Item>
const Item* copy_to(Scratch& scratch, const Item* items, std::size_t count) {
    Item* copy = scratch.take<Item>(count);
    for (std::size_t i = 0; copy && i < count; ++i) copy[i] = items[i];
    return copy;
}

}  // namespace

BatchDrawer::BatchDrawer(const Camera& camera, Canvas canvas) : camera_(camera), canvas_(canvas) {
    const ToCamera to_camera(camera);
    const float shift = canvas.list.antialiases() ? coverage_centre : 0;
    const auto screen_row = [&](int axis, float origin, float steps_a_pixel, float size) {
        // The half step makes the RSP's truncation round to the nearest.
        const float centre = steps_a_pixel * (0.5F * size - 0.5F + shift) + 0.5F;
        return view_row(1.F / 32 * (steps_a_pixel * to_camera.axes[axis] + centre * to_camera.axes[2]),
                        1.F / 32 * (steps_a_pixel * origin + centre * to_camera.origin.z));
    };
    canvas.list.set_view({.z_scale = fixed(-farthest_z * depth_start * camera.nearest / 32),
                          .texel_shift = static_cast<std::uint16_t>(fixed(shift)),
                          .across = screen_row(0, to_camera.origin.x, 8, screen_width),
                          .below = screen_row(1, to_camera.origin.y, 4, screen_height),
                          .depth = view_row(to_camera.axes[2], to_camera.origin.z)});
}

void BatchDrawer::draw(const Batch& batch, const Geometry& geometry) {
    if (!camera_.is_clear_of_edges(batch)) return draw_near_edges(geometry);
    give(geometry, dot(batch.centre - camera_.eye, camera_.forward) - batch.radius);
}

void BatchDrawer::give(const Geometry& geometry, float least_depth) {
    if (geometry.triangles.empty()) return;
    canvas_.list.draw({.w_scale = fixed(largest_w / 32 * least_depth),
                       .vertex_count = static_cast<std::uint16_t>(geometry.vertices.size()),
                       .triangle_bytes = static_cast<std::uint16_t>(geometry.triangles.size_bytes()),
                       .vertices = address_of(geometry.vertices.data()),
                       .colors = address_of(geometry.colors),
                       .triangles = address_of(geometry.triangles.data())});
    ++canvas_.status.batches;
    canvas_.status.vertices += geometry.vertices.size();
    canvas_.status.triangles += geometry.triangles.size();
}

void BatchDrawer::give_copy(const Geometry& geometry, float least_depth) {
    const std::size_t count = geometry.vertices.size();
    const Vertex* vertices = copy_to(canvas_.scratch, geometry.vertices.data(), count);
    const std::uint32_t* colors = geometry.colors ? copy_to(canvas_.scratch, geometry.colors, count) : nullptr;
    const Triangle* triangles = copy_to(canvas_.scratch, geometry.triangles.data(), geometry.triangles.size());
    if (!vertices || !triangles || (geometry.colors && !colors)) return;
    give({{vertices, count}, colors, {triangles, geometry.triangles.size()}}, least_depth);
}

void BatchDrawer::draw_near_edges(const Geometry& geometry) {
    constexpr float beyond_everything = 32;
    const ToCamera to_camera(camera_);
    std::uint8_t outside[batch_vertices], any = 0, all = off_screen;
    float least_depth = beyond_everything;
    for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
        const Vector seen = to_camera(geometry.vertices[i]);
        outside[i] = edges_beyond(seen, camera_.nearest);
        any |= outside[i];
        all &= outside[i];
        if (!(outside[i] & needs_clipping)) least_depth = lesser(least_depth, seen.z);
    }
    canvas_.status.bytes_touched += geometry.vertices.size_bytes();
    if (all) return;
    if (!(any & needs_clipping)) return give(geometry, least_depth);

    Triangle* whole = canvas_.scratch.take<Triangle>(geometry.triangles.size());
    if (!whole) return;
    std::size_t whole_count = 0;
    Fragments fragments;
    for (const Triangle& t : geometry.triangles) {
        if (outside[t.a] & outside[t.b] & outside[t.c] & off_screen) continue;
        if (!((outside[t.a] | outside[t.b] | outside[t.c]) & needs_clipping)) {
            whole[whole_count++] = t;
            continue;
        }
        const auto corner = [&](int i) {
            return ClipCorner(geometry.vertices[i], geometry.colors ? geometry.colors[i] : 0, to_camera);
        };
        const ClipCorner a = corner(t.a), b = corner(t.b), c = corner(t.c);
        const ClippedTriangle polygon(a, b, c, camera_.nearest);
        if (fragments.vertex_count + polygon.size() > batch_vertices) {
            give_copy(fragments.take(geometry.colors), fragments.least_depth);
        }
        fragments.add(polygon);
    }
    give_copy(fragments.take(geometry.colors), fragments.least_depth);
    give({geometry.vertices, geometry.colors, {whole, whole_count}}, least_depth);
}

}  // namespace console
