#include "n64/scenery/groups.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/pose.h"
#include "cluster/kmeans.h"

namespace lambent::n64 {
namespace {

// A wrong normal misplaces all of an entry's light; wrong tangents only its tilt.
constexpr float tangent_weight = 0.6F;

// A material's polygons as points: tangent, bitangent and normal.
struct FrameCloud {
    std::vector<Polygon*> polygons;
    std::vector<float> coordinates, areas;
    int count = 1;
    Clusters now, with_one_more;

    Clusters clustered(int k) const { return kmeans({coordinates, 9}, k, {.weights = areas}); }
    double gain() const { return now.error - with_one_more.error; }
};

glm::mat3 nearest_frame(const float* centre) {
    const auto vector = [&](int i) { return glm::vec3(centre[3 * i], centre[3 * i + 1], centre[3 * i + 2]); };
    const glm::vec3 normal = unit_or(vector(2), {0, 1, 0});
    const float side = glm::dot(glm::cross(normal, vector(0)), vector(1)) < 0 ? -1 : 1;
    const glm::vec3 along = vector(0) + side * glm::cross(vector(1), normal);
    const glm::vec3 tangent = unit_or(along - glm::dot(along, normal) * normal, perpendicular_to(normal));
    return {tangent, side * glm::cross(normal, tangent), normal};
}

}  // namespace

void group_polygons(std::span<Polygon> polygons, int budget, std::vector<Group>& groups) {
    std::map<int, FrameCloud> clouds;
    for (Polygon& polygon : polygons) {
        if (polygon.is_page) continue;
        FrameCloud& cloud = clouds[polygon.material];
        const glm::vec3 normal = unit_or(polygon.blend(&PolygonCorner::normal, glm::vec3(1)), {0, 1, 0});
        for (const glm::vec3 v : {tangent_weight * polygon.tangent, tangent_weight * polygon.bitangent, normal}) {
            cloud.coordinates.insert(cloud.coordinates.end(), {v.x, v.y, v.z});
        }
        cloud.areas.push_back(polygon.area() + 1e-9F);
        cloud.polygons.push_back(&polygon);
    }
    for (auto& [material, cloud] : clouds) {
        cloud.now = cloud.clustered(1);
        cloud.with_one_more = cloud.clustered(2);
    }
    // Each spare group goes to the material that gains most. k-means is not exact, so a material's error counts a
    // little too.
    const auto claim = [](const auto& item) { return item.second.gain() + item.second.now.error / item.second.count; };
    for (auto spare = budget - std::ssize(clouds); spare > 0 && !clouds.empty(); --spare) {
        FrameCloud& cloud = std::ranges::max_element(clouds, {}, claim)->second;
        if (cloud.now.error < 1e-7) break;
        cloud.now = std::exchange(cloud.with_one_more, cloud.clustered(++cloud.count + 1));
    }

    for (const auto& [material, cloud] : clouds) {
        std::map<int, int> numbers;
        for (std::size_t i = 0; i < cloud.polygons.size(); ++i) {
            const int label = cloud.now.labels[i];
            const auto [number, is_new] = numbers.emplace(label, groups.size());
            if (is_new) groups.push_back({material, nearest_frame(&cloud.now.centres[9 * label])});
            cloud.polygons[i]->group = number->second;
        }
    }
}

}  // namespace lambent::n64
