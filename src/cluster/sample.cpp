#include "cluster/sample.h"

#include <cmath>
#include <numbers>

namespace lambent {

// A "lightweight coreset" (Bachem, Lucic and Krause): half of the picks go by weight, and half by error about the
// middle.
Sample draw_sample(Points points, const PointTiles& tiles, std::span<const float> weights, std::size_t size) {
    const std::size_t count = points.size();
    const auto weight = [&](std::size_t point) { return weights.empty() ? 1.F : weights[point]; };

    std::vector<float> middle(points.dimensions);
    for (std::size_t pick = 0; pick < size; ++pick) {
        const float* point = points[pick * count / size];
        for (int axis = 0; axis < points.dimensions; ++axis) middle[axis] += point[axis] / static_cast<float>(size);
    }
    Matches from_middle;
    tiles.match({middle, points.dimensions}, from_middle);
    double mass = 0, error = 0;
    for (std::size_t point = 0; point < count; ++point) {
        mass += weight(point);
        error += weight(point) * from_middle.squared_distances[point];
    }
    if (mass == 0) return {};
    const double half = 0.5 * static_cast<double>(size);
    const double by_weight = half / mass, by_error = error > 0 ? half / error : 0;

    // One pick falls in each unit of the running total, at a place that varies so as not to follow a picture's rows.
    Sample sample;
    double total = 0, next_pick = 0.5;
    int picks = 0;
    for (std::size_t point = 0; point < count; ++point) {
        const double density = by_weight + by_error * from_middle.squared_distances[point];
        total += weight(point) * density;
        const int picks_before = picks;
        while (next_pick < total) {
            const double turns = ++picks * std::numbers::phi;
            next_pick = picks + turns - std::floor(turns);
        }
        if (picks == picks_before) continue;
        sample.coordinates.insert(sample.coordinates.end(), points[point], points[point] + points.dimensions);
        sample.weights.push_back(static_cast<float>((picks - picks_before) / density));
    }
    return sample;
}

}  // namespace lambent
