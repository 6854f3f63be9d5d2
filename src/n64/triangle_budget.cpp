#include "n64/triangle_budget.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "light/lighting.h"

namespace lambent::n64 {

float most_facing(std::span<const glm::vec3> normals, std::span<const float> weights) {
    float most = 1e-9F;
    for (const glm::vec3 view : fibonacci_directions(64, true)) {
        float sum = 0;
        for (std::size_t i = 0; i < normals.size(); ++i) {
            if (glm::dot(normals[i], view) > 0) sum += weights.empty() ? 1 : weights[i];
        }
        most = std::max(most, sum);
    }
    return most;
}

int TriangleBudget::room_for(std::span<const glm::vec3> normals) const {
    return static_cast<int>(std::min<double>(all, facing * static_cast<double>(normals.size()) / most_facing(normals)));
}

}  // namespace lambent::n64
