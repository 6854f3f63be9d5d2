#pragma once

#include <span>
#include <vector>

#include "cluster/point_tiles.h"

namespace lambent {

struct Sample {
    std::vector<float> coordinates;
    std::vector<float> weights;
};

// Up to about `size` weighted points that cluster as the whole set does. Heavy and outlying points are favoured, and
// weigh less in return, so that a small bright detail is not missed. There must be at least `size` points.
Sample draw_sample(Points points, const PointTiles& tiles, std::span<const float> weights, std::size_t size);

}  // namespace lambent
