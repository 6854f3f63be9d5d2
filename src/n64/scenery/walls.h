// Finds where one part of a scene stands on another, or passes through it.
#pragma once

#include <optional>

#include "bake/ray_scene.h"
#include "n64/scenery/polygons.h"

namespace lambent::n64 {

// A place on a polygon's edge, from that corner towards the next.
struct Cut {
    int edge = 0;
    float share = 0.5;
};

class Walls {
public:
    explicit Walls(std::span<const Polygon> polygons);

    bool lie_between(glm::vec3 from, glm::vec3 to) const { return rays_.is_blocked({from, to - from, 0, 1}); }
    // How far along the edge it meets a wall: the first from each end.
    std::vector<float> crossings(const Polygon& polygon, int edge) const;
    // If the polygon runs from the open into a room, the next cut towards parting the two. The polygon must be one of
    // the walls, or lie within one.
    std::optional<Cut> cut_against_leak(const Polygon& polygon) const;

private:
    // What lies about a point of a polygon.
    struct Surroundings {
        bool has_room = false, has_open = false;
    };

    Surroundings look_round(glm::vec3 point, glm::vec3 normal) const;
    // Whether the point lies at a room's wall, and the polygon reaches the open.
    bool parts_room_from_open(glm::vec3 point, const Polygon& polygon) const;

    std::vector<Polygon> polygons_;
    std::vector<bool> has_twin_;
    SceneMaterial solid_;
    RayScene rays_;
    std::vector<glm::vec3> room_corners_;  // where they stand on a polygon, in order of x
};

}  // namespace lambent::n64
