#pragma once

#include <glm/vec3.hpp>
#include <span>

namespace lambent::n64 {

struct TriangleBudget {
    int all = 0;
    int facing = all;  // the most that may face any one way

    // How many triangles it allows a mesh whose normals are spread as these are.
    int room_for(std::span<const glm::vec3> normals) const;
};

// The greatest sum of the weights of the normals that face one way; never quite 0. Without weights, each weighs 1.
float most_facing(std::span<const glm::vec3> normals, std::span<const float> weights = {});

}  // namespace lambent::n64
