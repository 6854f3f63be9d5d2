#pragma once

#include <deque>
#include <span>
#include <vector>

#include "n64/object/horizons.h"
#include "n64/object/packing.h"
#include "n64/object/projector.h"

namespace lambent::n64 {

// A page before its palette is chosen: texels in rows from the top, with normals in the model's space.
struct PageTexels {
    std::vector<Texel> texels;  // albedo includes occlusion; coverage is alpha
    std::vector<glm::vec3> positions;
    std::vector<float> weights;         // how much each shows; 0 if it never does
    std::vector<SkyView> views;         // only of a still model with occluders
    std::vector<Influence> influences;  // empty without an animation
};

// What albedo is multiplied by where a point sees this share of the sky. Light also bounces, so it is never 0.
inline float occlusion_factor(float sky_share) { return 0.2F + 0.8F * sky_share; }

// What hides the sky: nothing, a still model, or an animated one in a few of its poses.
using Occluders = std::deque<RayScene>;
Occluders occluders_of(const Model& model);

PageTexels bake_page(const PageLayout& layout, const LowPoly& low_poly, const Projector& projector,
                     const Occluders& occluders);

}  // namespace lambent::n64
