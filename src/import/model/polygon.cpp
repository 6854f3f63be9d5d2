#include "import/model/polygon.h"

#include <algorithm>
#include <vector>

namespace lambent {
namespace {

// Tells which way a polygon's corners turn, as seen from its front. An ear is a corner between its two neighbours.
class PolygonPlane {
public:
    PolygonPlane(const Mesh& mesh, std::span<const unsigned> corners) : mesh_(mesh), corners_(corners) {
        for (unsigned at = 2; at < corners.size(); ++at) normal_ += twice_area({0, at - 1, at});
    }

    // Here a corner is known by its place in the list, since a bridge to a hole passes one vertex twice.
    glm::uvec3 vertices(glm::uvec3 ear) const { return {corners_[ear.x], corners_[ear.y], corners_[ear.z]}; }

    bool is_convex(glm::uvec3 ear) const { return turn(ear) > 0; }

    // A corner that is given twice, or the tip of a spike with no width.
    bool is_fold(glm::uvec3 ear) const {
        return turn(ear) == 0 && glm::dot(place(ear.y) - place(ear.x), place(ear.z) - place(ear.y)) <= 0;
    }

    // A corner in the same place as one of the ear's does not count.
    bool holds(glm::uvec3 ear, unsigned corner) const {
        return turn({ear.x, ear.y, corner}) >= 0 && turn({ear.y, ear.z, corner}) >= 0 &&
               turn({ear.z, ear.x, corner}) >= 0 && place(corner) != place(ear.x) && place(corner) != place(ear.y) &&
               place(corner) != place(ear.z);
    }

private:
    glm::dvec3 place(unsigned corner) const { return mesh_.vertices[corners_[corner]].position; }
    glm::dvec3 twice_area(glm::uvec3 ear) const {
        return glm::cross(place(ear.y) - place(ear.x), place(ear.z) - place(ear.x));
    }
    double turn(glm::uvec3 ear) const { return glm::dot(twice_area(ear), normal_); }

    const Mesh& mesh_;
    std::span<const unsigned> corners_;
    glm::dvec3 normal_{0};
};

}  // namespace

void add_polygon(Mesh& mesh, std::span<const unsigned> corners) {
    const auto count = static_cast<unsigned>(corners.size());
    const auto first_ear = [&](unsigned at) { return glm::uvec3((at + count - 1) % count, at, (at + 1) % count); };
    const PolygonPlane plane(mesh, corners);
    // If any corner lies within an ear, one that is not convex does.
    std::vector<unsigned> dents;
    for (unsigned at = 0; count > 3 && at < count; ++at) {
        if (!plane.is_convex(first_ear(at))) dents.push_back(at);
    }
    if (dents.empty()) {
        for (unsigned at = 2; at < count; ++at) mesh.triangles.push_back(plane.vertices({0, at - 1, at}));
        return;
    }

    // Ear clipping. A polygon that crosses itself runs out of ears, and a vast one out of tries; a fan covers the rest.
    constexpr std::size_t most_tests = 50'000'000;  // about a second
    std::vector<glm::uvec3> ears(count);            // each corner between its neighbours
    for (unsigned at = 0; at < count; ++at) ears[at] = first_ear(at);
    unsigned at = 0;
    for (std::size_t left = count, misses = 0, tests = 0; left > 3 && misses < left && tests < most_tests;
         tests += dents.size()) {
        const glm::uvec3 ear = ears[at];
        const auto is_within = [&](unsigned dent) { return plane.holds(ear, dent); };
        at = ear.z;
        ++misses;
        if (!plane.is_fold(ear) && (!plane.is_convex(ear) || std::ranges::any_of(dents, is_within))) continue;
        mesh.triangles.push_back(plane.vertices(ear));
        ears[ear.x].z = ear.z;
        ears[ear.z].x = ear.x;
        std::erase_if(dents, [&](unsigned dent) { return dent == ear.x || dent == ear.y || dent == ear.z; });
        for (const unsigned neighbour : {ear.x, ear.z}) {
            if (!plane.is_convex(ears[neighbour])) dents.push_back(neighbour);
        }
        // Going round, and not on from here, keeps the triangles from being slivers about one corner.
        at = ears[at].z;
        misses = 0;
        --left;
    }
    for (unsigned next = ears[at].z; ears[next].z != at; next = ears[next].z)
        mesh.triangles.push_back(plane.vertices({at, next, ears[next].z}));
}

}  // namespace lambent
