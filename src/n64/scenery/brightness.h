// How light looks on a polygon under a few places of the sun, for judging where triangles should lie.
#pragma once

#include "n64/scenery/vertex_fit.h"

namespace lambent::n64 {

constexpr int judged_suns = 8;
// Scaled so that, in a sum of squares, the baked sun counts as much as the others together.
using Brightness = std::array<float, judged_suns>;

class PolygonBrightness {
public:
    PolygonBrightness(const Polygon& polygon, const Sky& sky);

    Brightness of(const LightSample& sample) const;
    Brightness of(const BakedLight& light) const;

private:
    Brightness mixed(glm::vec3 ambient, const auto& sunshine) const;

    Brightness direct_;
};

}  // namespace lambent::n64
