#include "models/shapes.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "base/pose.h"

namespace lambent::example {
namespace {

// From the back, round by the left, the front and the right.
glm::vec3 around_y(float u) { return {-std::sin(glm::two_pi<float>() * u), 0, -std::cos(glm::two_pi<float>() * u)}; }

void add_quads(Shape& shape, int columns, int rows) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const int above = row * (columns + 1) + column, below = above + columns + 1;
            shape.triangles.emplace_back(above, below, below + 1);
            shape.triangles.emplace_back(above, below + 1, above + 1);
        }
    }
}

}  // namespace

Shape sheet(int columns, int rows, const std::function<glm::vec3(float, float)>& point) {
    constexpr float step = 1e-3F;
    Shape shape;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(columns, rows);
            // At a pole the surface has no width, so the normal is taken just beside it.
            const float v = std::clamp(uv.y, step, 1 - step);
            const glm::vec3 right = point(uv.x + step, v) - point(uv.x - step, v);
            const glm::vec3 up = point(uv.x, v - step) - point(uv.x, v + step);
            shape.positions.push_back(point(uv.x, uv.y));
            shape.normals.push_back(unit_or(glm::cross(right, up), {0, 1, 0}));
            shape.uvs.push_back(uv);
        }
    }
    add_quads(shape, columns, rows);
    return shape;
}

glm::vec3 along(const std::vector<glm::vec3>& points, float t) {
    const int last = static_cast<int>(points.size()) - 1;
    const int span = std::clamp(static_cast<int>(t * last), 0, last - 1);
    const float s = t * last - span;
    const auto slope = [&](int at) {
        const int before = std::max(at - 1, 0), after = std::min(at + 1, last);
        return (points[after] - points[before]) / static_cast<float>(after - before);
    };
    return glm::mix(points[span], points[span + 1], s * s * (3 - 2 * s)) +
           s * (1 - s) * ((1 - s) * slope(span) - s * slope(span + 1));
}

Shape lathe(const std::vector<glm::vec3>& profile, int columns, int rows, int ribs) {
    return sheet(columns, rows, [&](float u, float v) {
        const glm::vec3 at = along(profile, v);
        const float wave = std::sin(glm::pi<float>() * ribs * u);
        const float radius = at.x + at.z * (std::sqrt(wave * wave + 0.03F) - 1);
        return radius * around_y(u) + glm::vec3(0, at.y, 0);
    });
}

Shape tube(const std::vector<glm::vec3>& path, int columns, int rows) {
    return sheet(columns, rows, [&](float u, float v) {
        const glm::vec3 at = along(path, v);
        const glm::vec2 ahead = glm::normalize(glm::vec2(along(path, v + 1e-2F) - along(path, v - 1e-2F)));
        const glm::vec3 ring = around_y(u);
        return glm::vec3(at.x, at.y, 0) + at.z * glm::vec3(-ahead.y * ring.x, ahead.x * ring.x, ring.z);
    });
}

Shape ball(glm::vec3 centre, glm::vec3 radii, int columns) {
    return sheet(columns, columns / 2, [&](float u, float v) {
        const float down = glm::pi<float>() * v;
        return centre + radii * (std::sin(down) * around_y(u) + glm::vec3(0, std::cos(down), 0));
    });
}

Shape slab(glm::vec3 centre, glm::vec3 size, float corner, float edge, float angle) {
    constexpr int corner_steps = 5, edge_steps = 3, columns = 4 * (corner_steps + 1), rows = 2 * edge_steps + 3;
    const glm::mat3 turn(std::cos(angle), std::sin(angle), 0, -std::sin(angle), std::cos(angle), 0, 0, 0, 1);
    Shape shape;
    // From the middle of the front, over the edge, to the middle of the back.
    for (int row = 0; row <= rows; ++row) {
        const bool is_front = row <= edge_steps + 1;
        const float bend = glm::half_pi<float>() * std::clamp(row - (is_front ? 1 : 2), 0, 2 * edge_steps) / edge_steps;
        for (int column = 0; column <= columns; ++column) {
            const int quadrant = column % columns / (corner_steps + 1);
            const float heading =
                glm::half_pi<float>() * (quadrant + column % (corner_steps + 1) / float{corner_steps});
            const glm::vec2 outward(std::cos(heading), std::sin(heading));
            const glm::vec2 side(quadrant == 0 || quadrant == 3 ? 1 : -1, quadrant < 2 ? 1 : -1);
            const glm::vec2 flat = side * (glm::vec2(size) / 2.F - corner) + (corner - edge) * outward;
            const glm::vec3 normal(std::sin(bend) * outward, std::cos(bend));
            const glm::vec3 inner(row == 0 || row == rows ? glm::vec2(0) : flat,
                                  (is_front ? 1 : -1) * (size.z / 2 - edge));
            shape.positions.push_back(centre + turn * (inner + edge * normal));
            shape.normals.push_back(turn * normal);
            shape.uvs.emplace_back(glm::vec2(column, row) / glm::vec2(columns, rows));
        }
    }
    add_quads(shape, columns, rows);
    return shape;
}

}  // namespace lambent::example
