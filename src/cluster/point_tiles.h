#pragma once

#include <cstdint>
#include <vector>

#include "cluster/points.h"

namespace lambent {

// For each point, one centre and the squared distance to it.
struct Matches {
    std::vector<std::uint16_t> labels;
    std::vector<float> squared_distances;
};

// A copy of some points, laid out for vector instructions. Keep one to search the same points many times.
class PointTiles {
public:
    explicit PointTiles(Points points);

    // Finds each point's nearest centre and, if asked, its second nearest (which needs two centres).
    // Distances lose as many low bits as a label needs: 256 centres leave 16 bits. Ties go to the lower label.
    // Results do not depend on the number of threads or on the width of the processor's vectors.
    void match(Points centres, Matches& nearest, Matches* second = nullptr) const;

private:
    std::size_t count_;
    int dimensions_;
    std::vector<float> storage_;
    std::size_t start_;  // of the first tile in storage_, on a cache line
};

inline Matches nearest_centres(Points points, Points centres) {
    Matches nearest;
    PointTiles(points).match(centres, nearest);
    return nearest;
}

}  // namespace lambent
