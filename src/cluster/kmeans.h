#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/point_tiles.h"
#include "cluster/points.h"

namespace lambent {

struct KMeansOptions {
    // One for each point, none negative. Empty weighs every point 1.
    std::span<const float> weights;
    // Centres to start from, which keep their labels. If there are fewer than k, the rest are found.
    std::span<const float> start;
    // The most rounds of moving centres and matching points. They end sooner once the error stops falling.
    int iterations = 20;
    // Tries at leaving a local minimum, by moving the least useful centres to where the error is greatest.
    // Each costs about ten iterations, and may change any centre's label.
    int relocations = 0;
};

struct Clusters {
    std::vector<float> centres;         // k of them; some go unused if there are fewer distinct points
    std::vector<std::uint16_t> labels;  // each point's nearest centre
    double error = 0;                   // the weighted sum of squared distances
};

// Weighted k-means, for k from 1 to 4096 and finite coordinates. It uses no random numbers, gives the same bits for any
// number of threads and any vector width, and may be called from inside a parallel loop.
Clusters kmeans(Points points, int k, const KMeansOptions& options = {});

}  // namespace lambent
