#include "n64/triangle_budget.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "light/lighting.h"

namespace lambent::n64 {

int TriangleBudget::room_for(std::span<const glm::vec3> normals) const {
    std::int64_t most = 1;
    for (const glm::vec3 view : fibonacci_directions(64, true)) {
        most = std::max<std::int64_t>(
            most, std::ranges::count_if(normals, [&](glm::vec3 n) { return glm::dot(n, view) > 0; }));
    }
    return static_cast<int>(std::min<std::int64_t>(all, facing * std::ssize(normals) / most));
}

}  // namespace lambent::n64
