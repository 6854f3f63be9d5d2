#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "base/pose.h"
#include "project/input_options.h"

namespace lambent {

// Turns world space into that of a camera that looks `tilt` degrees down on a model turned `turn` degrees to the right.
glm::mat3 camera_rotation(float turn, float tilt);

// The point about which the meshes sweep the narrowest circle as they turn.
glm::vec3 turning_centre(std::span<const Mesh> meshes);

// Steeper for flat things, which would show only an edge from the side.
float natural_tilt(const Bounds& bounds);

// Away from the front where that would show a long thing end on, or hide a stride.
float natural_turn(const Bounds& bounds, bool is_only_heading);

// The bounds of a box once it is turned about the origin.
Bounds turned_bounds(const Bounds& box, const glm::mat3& rotation);

// The camera-space bounds, over all the rotations, of the meshes about `centre`.
Bounds swept_bounds(std::span<const Mesh> meshes, glm::vec3 centre, std::span<const glm::mat3> rotations);

// What an orthographic camera sees, in its own space.
struct Window {
    glm::vec2 middle{0};
    float pixel = 1;  // a pixel's side
    float front = 0;  // nearer than all that it sees
};

Window fit_window(const Bounds& swept, Size size);

}  // namespace lambent
