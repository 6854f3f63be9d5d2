// The few triangles that the console draws in place of a model's many.
#pragma once

#include <span>
#include <vector>

#include "n64/finishes.h"
#include "n64/model.h"
#include "n64/triangle_budget.h"

namespace lambent::n64 {

struct Face {
    glm::uvec3 corners;  // anticlockwise
    int finish = 0;
    bool is_back = false;    // stands for the back of the model's surface
    float openness = 1;      // share of the directions from which it can be seen
    std::size_t origin = 0;  // a triangle of the meshes, counted through them all, from which it came
};

struct LowPoly {
    std::vector<glm::vec3> points;  // snapped
    std::vector<Face> faces;
    float error = 0;  // about how far it strays from the model
    // Of each face's corners, once an animated model's faces are final.
    std::vector<std::array<Influence, 3>> influences;

    glm::vec3 corner(const Face& face, int index) const { return points[face.corners[index]]; }
    // Along the normal, and twice as long as the face's area.
    glm::vec3 area_vector(const Face& face) const {
        return glm::cross(corner(face, 1) - corner(face, 0), corner(face, 2) - corner(face, 0));
    }
    // For a RayScene with one material.
    Mesh to_mesh() const;
};

// How many faces the budget allows a low-poly mesh of this shape.
int room_for(const LowPoly& low_poly, TriangleBudget budget);

// Simplifies the meshes to fit the budget. The console draws only fronts, so a surface whose back can be seen
// gets faces for that too. Throws an Error if nothing is left.
LowPoly make_low_poly(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes,
                      TriangleBudget budget);

// Halves the longest edges, and every face along them, until none is longer than `length` or the budget is spent.
void split_long_edges(LowPoly& low_poly, float length, int budget);

}  // namespace lambent::n64
