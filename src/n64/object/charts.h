#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <vector>

#include "n64/object/low_poly.h"

namespace lambent::n64 {

// A triangle's corners on a page. The centre of texel (x, y) is the point (x, y).
using FlatTriangle = std::array<glm::vec2, 3>;

inline float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

// Neighbouring faces of one finish, laid flat without overlap. A chart fits on a page with all that filtering reads.
struct Chart {
    std::vector<std::size_t> faces;
    std::vector<FlatTriangle> flat;  // for each of them
    float density = 0;               // texels to a unit of length
};

// Puts each face in one chart. Faces too large for a page, and faces that are hard to see, get a lower density.
// The model's own texture coordinates play no part, so they may be mirrored, overlapping or missing.
std::vector<Chart> make_charts(const LowPoly& low_poly, float density);

}  // namespace lambent::n64
