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

// A coat's facets as points: tangent, bitangent and normal.
struct FrameCloud {
    std::vector<Facet*> facets;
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

void group_facets(std::span<Facet> facets, int budget, std::vector<Group>& groups) {
    std::map<int, FrameCloud> clouds;
    for (Facet& facet : facets) {
        if (facet.is_page) continue;
        FrameCloud& cloud = clouds[facet.coat];
        const glm::vec3 normal = unit_or(facet.blend(&FacetCorner::normal, glm::vec3(1)), {0, 1, 0});
        for (const glm::vec3 v : {tangent_weight * facet.tangent, tangent_weight * facet.bitangent, normal}) {
            cloud.coordinates.insert(cloud.coordinates.end(), {v.x, v.y, v.z});
        }
        cloud.areas.push_back(facet.area() + 1e-9F);
        cloud.facets.push_back(&facet);
    }
    for (auto& [coat, cloud] : clouds) {
        cloud.now = cloud.clustered(1);
        cloud.with_one_more = cloud.clustered(2);
    }
    // Each spare group goes to the coat that gains most. k-means is not exact, so a coat's error counts a little too.
    const auto claim = [](const auto& item) { return item.second.gain() + item.second.now.error / item.second.count; };
    for (auto spare = budget - std::ssize(clouds); spare > 0 && !clouds.empty(); --spare) {
        FrameCloud& cloud = std::ranges::max_element(clouds, {}, claim)->second;
        if (cloud.now.error < 1e-7) break;
        cloud.now = std::exchange(cloud.with_one_more, cloud.clustered(++cloud.count + 1));
    }

    for (const auto& [coat, cloud] : clouds) {
        std::map<int, int> numbers;
        for (std::size_t i = 0; i < cloud.facets.size(); ++i) {
            const int label = cloud.now.labels[i];
            const auto [number, is_new] = numbers.emplace(label, groups.size());
            if (is_new) groups.push_back({coat, nearest_frame(&cloud.now.centres[9 * label])});
            cloud.facets[i]->group = number->second;
        }
    }
}

}  // namespace lambent::n64
