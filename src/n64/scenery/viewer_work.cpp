#include "n64/scenery/viewer_work.h"

#include "n64/weld.h"

namespace lambent::n64 {
namespace {

// A whole budget is about two thirds of a frame at 30 Hz on the CPU and on the RDP. A larger one would sharpen shadows,
// but lengthen builds and leave less for the RAM's contention, which no emulator shows.
constexpr float polygon_work = 1 / 5520.F;

float vertex_work(std::size_t lamps) { return polygon_work * (1 + 0.16F * static_cast<float>(lamps)); }

}  // namespace

float viewer_work(std::span<const Polygon> polygons, std::size_t lamps) {
    std::vector<std::array<glm::vec3, 3>> vertices;
    std::vector<glm::vec3> normals;
    for (const Polygon& polygon : polygons) {
        normals.push_back(polygon.area_vector());
        for (const PolygonCorner& c : polygon.corners)
            vertices.push_back({c.position, c.normal, {glm::mod(glm::round(c.texel), 512.F), polygon.material}});
    }
    const std::vector<unsigned> indices = weld(vertices);
    std::vector<float> sharers(vertices.size()), weights(polygons.size(), polygon_work);
    for (const unsigned index : indices) ++sharers[index];
    for (std::size_t i = 0; i < indices.size(); ++i) weights[i / 3] += vertex_work(lamps) / sharers[indices[i]];
    return most_facing(normals, weights);
}

float work_of_a_split(std::size_t lamps) { return polygon_work + 0.7F * vertex_work(lamps); }

}  // namespace lambent::n64
