#pragma once

#include <cstddef>
#include <span>

namespace lambent {

// A view of points of any dimension, stored one after another.
struct Points {
    std::span<const float> coordinates;
    int dimensions = 1;

    std::size_t size() const { return coordinates.size() / dimensions; }
    const float* operator[](std::size_t index) const { return coordinates.data() + index * dimensions; }
};

inline float squared_distance(const float* from, const float* to, int dimensions) {
    float sum = 0;
    for (int axis = 0; axis < dimensions; ++axis) sum += (from[axis] - to[axis]) * (from[axis] - to[axis]);
    return sum;
}

}  // namespace lambent
