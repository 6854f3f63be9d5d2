#include "import/model/polygon.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace lambent {
namespace {

// Tells which way a polygon's corners turn, as seen from its front.
class PolygonPlane {
public:
    PolygonPlane(const Mesh& mesh, std::span<const unsigned> corners) : mesh_(mesh) {
        for (std::size_t at = 2; at < corners.size(); ++at)
            normal_ += twice_area(corners[0], corners[at - 1], corners[at]);
    }

    double turn(unsigned a, unsigned b, unsigned c) const { return glm::dot(twice_area(a, b, c), normal_); }

    // A corner in the same place as one of the triangle's does not count: a bridge to a hole has those.
    bool holds(glm::uvec3 triangle, unsigned corner) const {
        const auto [a, b, c] = std::tuple(triangle.x, triangle.y, triangle.z);
        return turn(a, b, corner) >= 0 && turn(b, c, corner) >= 0 && turn(c, a, corner) >= 0 &&
               place(corner) != place(a) && place(corner) != place(b) && place(corner) != place(c);
    }

private:
    glm::dvec3 place(unsigned corner) const { return mesh_.vertices[corner].position; }
    glm::dvec3 twice_area(unsigned a, unsigned b, unsigned c) const {
        return glm::cross(place(b) - place(a), place(c) - place(a));
    }

    const Mesh& mesh_;
    glm::dvec3 normal_{0};
};

}  // namespace

void add_polygon(Mesh& mesh, std::span<const unsigned> corners) {
    const auto add_fan = [&](std::span<const unsigned> ring) {
        for (std::size_t at = 2; at < ring.size(); ++at) mesh.triangles.emplace_back(ring[0], ring[at - 1], ring[at]);
    };
    if (corners.size() <= 3) return add_fan(corners);
    const PolygonPlane plane(mesh, corners);
    const auto ear_at = [](std::span<const unsigned> ring, std::size_t at) {
        return glm::uvec3(ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]);
    };
    const auto is_concave = [&](glm::uvec3 ear) { return plane.turn(ear.x, ear.y, ear.z) < 0; };
    std::vector<unsigned> concave;
    for (std::size_t at = 0; at < corners.size(); ++at) {
        if (is_concave(ear_at(corners, at))) concave.push_back(corners[at]);
    }
    if (concave.empty()) return add_fan(corners);

    // Ear clipping. A polygon that crosses itself runs out of ears, and a vast one out of tries; a fan covers the rest.
    constexpr std::size_t most_tests = 50'000'000;  // about a second
    std::vector<unsigned> ring(corners.begin(), corners.end());
    for (std::size_t at = 0, misses = 0, tests = 0; ring.size() > 3 && misses < ring.size() && tests < most_tests;
         tests += concave.size()) {
        const glm::uvec3 ear = ear_at(ring, at);
        if (is_concave(ear) ||
            std::ranges::any_of(concave, [&](unsigned corner) { return plane.holds(ear, corner); })) {
            ++misses;
        } else {
            mesh.triangles.push_back(ear);
            std::erase(concave, ear.y);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
            misses = 0;
        }
        at = (at + 1) % ring.size();
    }
    add_fan(ring);
}

}  // namespace lambent
