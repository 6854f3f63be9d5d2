// Prepares a model's meshes for the Simplifier.
#pragma once

#include <span>

#include "n64/finishes.h"
#include "n64/simplify.h"

namespace lambent::n64 {

// The meshes joined wherever they touch. A triangle's kind is twice its finish, plus 1 if it has two sides.
struct Joined {
    std::vector<glm::vec3> points;
    std::vector<TaggedTriangle> triangles;
};

Joined join(const Model& model, std::span<const Mesh> meshes, const Finishes& finishes);
// Makes equal points one, and drops the triangles that this collapses.
void weld_points(Joined& joined);
// Two triangles on the same three points, often a front and a back, become one with two sides.
void merge_twins(std::vector<TaggedTriangle>& triangles);
// Simplifies towards the budget with meshoptimizer, which is many times quicker, and as good while the steps are small.
void thin_out(Joined& joined, std::size_t budget);
// Gives little importance to triangles that are shut in: by anything, or in a scene, by anything near.
void weigh_by_sight(Joined& joined, bool is_seen_from_within);

}  // namespace lambent::n64
