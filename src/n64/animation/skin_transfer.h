// Carries a model's bone weights over to its low-poly mesh, and from there to texels and palette entries.
#pragma once

#include "n64/object/projector.h"
#include "n64/page.h"

namespace lambent::n64 {

// For each face's corners. Corners at one point get the same influence, unless they belong to parts that move apart.
std::vector<std::array<Influence, 3>> transfer_influences(const LowPoly& low_poly, std::span<const Mesh> meshes,
                                                          const Projector& projector);

// How a texel's normal turns through the animation, and which bones turn it, on the scale of a LitSpace.
constexpr int motion_dimensions = 12;
std::array<float, motion_dimensions> motion_feature(const Texel& texel, const Influence& influence,
                                                    const Motion& motion);

// Gives each entry the mean influence of its texels.
void fit_influences(IndexedTexture& texture, std::span<const Influence> influences, std::span<const float> weights);

}  // namespace lambent::n64
