#pragma once

#include "base/surface.h"

// Subjects made by formula, so that tests need no files.
namespace lambent::test {

struct Shape {
    int width = 48;
    int height = 40;
    int views = 4;
    bool fills_frame = false;  // otherwise a ball that changes its outline from view to view
    bool colored = false;      // with a glossy, a glowing and an unlit part
    float roughness = 0;       // of random bumps, 0 to 1
    unsigned seed = 1;
};

Subject made_subject(const Shape& shape);

}  // namespace lambent::test
