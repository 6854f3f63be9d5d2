#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace lambent::example {

struct Shape {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::uvec3> triangles;
};

// The surface that `point` traces as u goes right and v goes down, each from 0 to 1, seen from outside.
Shape sheet(int columns, int rows, const std::function<glm::vec3(float u, float v)>& point);

// A smooth curve through the points, as `t` goes from 0 to 1.
glm::vec3 along(const std::vector<glm::vec3>& points, float t);

// A profile of (radius, height, depth of ribs) from the top down, turned about the y axis.
Shape lathe(const std::vector<glm::vec3>& profile, int columns, int rows, int ribs = 0);
// A path of (x, y, radius).
Shape tube(const std::vector<glm::vec3>& path, int columns, int rows);
Shape ball(glm::vec3 centre, glm::vec3 radii, int columns = 16);
// A slab that faces +z, with round corners and a round edge, turned anticlockwise by `angle` radians.
Shape slab(glm::vec3 centre, glm::vec3 size, float corner, float edge, float angle = 0);

}  // namespace lambent::example
