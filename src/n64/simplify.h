#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace lambent::n64 {

struct Simplified {
    std::vector<glm::uvec3> triangles;  // of the same points
    float error = 0;                    // a distance
};

// Reduces a mesh to at most `budget` triangles. Where two points coincide there is a seam, which is kept if the budget
// allows.
Simplified simplify(std::span<const glm::vec3> points, std::span<const glm::uvec3> triangles, std::size_t budget);

}  // namespace lambent::n64
