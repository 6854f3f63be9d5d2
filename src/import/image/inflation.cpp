#include "import/image/inflation.h"

#include <glm/vec2.hpp>
#include <utility>
#include <vector>

namespace lambent {
namespace {

constexpr float inflation_pressure = 4;
// A grid this small is solved outright, so a tile's result is as symmetric as the tile.
constexpr int side_solved_outright = 34;
// Steps on each finer grid, after the coarser one's answer. More cost time and move the normals by under a degree.
constexpr int refining_steps = 20;

// Half as fine. Lengths halve, so anchoring is four times as strong, and a sum does that.
Grid<float> coarser_anchoring(const Grid<float>& fine) {
    Grid<float> coarse((fine.width + 1) / 2, (fine.height + 1) / 2);
    for (int y = 0; y < coarse.height; ++y) {
        for (int x = 0; x < coarse.width; ++x) {
            for (int part = 0; part < 4; ++part) coarse(x, y) += nearest_cell(fine, 2 * x + part % 2, 2 * y + part / 2);
        }
    }
    return coarse;
}

// Conjugate gradients, preconditioned by the diagonal.
void refine_membrane(const Grid<float>& anchoring, Grid<float>& membrane, int steps) {
    const std::size_t count = membrane.cells.size();
    const int width = membrane.width, height = membrane.height;
    std::vector<float> diagonal(count), inverse(count), residual(count), pushed(count), direction(count);
    for (std::size_t at = 0; at < count; ++at) {
        inverse[at] = 1 / (4 + anchoring.cells[at]);
        if (inverse[at] == 0) membrane.cells[at] = 0;
        diagonal[at] = inverse[at] == 0 ? 0 : 4 + anchoring.cells[at];
    }
    const auto push = [&](const std::vector<float>& values) {
        double along = 0;
        for (int y = 0; y < height; ++y) {
            const std::size_t start = static_cast<std::size_t>(y) * width;
            const float* row = &values[start];
            const float *above = y > 0 ? row - width : row, *below = y + 1 < height ? row + width : row;
            for (int x = 0; x < width; ++x) {
                const float around =
                    (row[std::max(x - 1, 0)] + row[std::min(x + 1, width - 1)]) + (above[x] + below[x]);
                pushed[start + x] = diagonal[start + x] * row[x] - around;
                along += row[x] * pushed[start + x];
            }
        }
        return along;
    };
    push(membrane.cells);
    double error = 0;
    for (std::size_t at = 0; at < count; ++at) {
        residual[at] = inflation_pressure - pushed[at];
        direction[at] = inverse[at] * residual[at];
        error += residual[at] * direction[at];
    }
    constexpr double settled = 1e-7;  // for each pixel; far below a normal map's last bit
    for (int step = 0; step < steps && error > settled * static_cast<double>(count); ++step) {
        const auto stride = static_cast<float>(error / push(direction));
        const double before = std::exchange(error, 0);
        for (std::size_t at = 0; at < count; ++at) {
            membrane.cells[at] += stride * direction[at];
            residual[at] -= stride * pushed[at];
            error += inverse[at] * residual[at] * residual[at];
        }
        const auto kept = static_cast<float>(error / before);
        for (std::size_t at = 0; at < count; ++at) direction[at] = inverse[at] * residual[at] + kept * direction[at];
    }
}

}  // namespace

// Coarse to fine (cascadic multigrid), which keeps the time linear in the pixels.
Grid<float> inflate(const Grid<float>& anchoring) {
    Grid<float> membrane(anchoring.width, anchoring.height);
    if (std::max(anchoring.width, anchoring.height) <= side_solved_outright) {
        refine_membrane(anchoring, membrane, 3 * side_solved_outright);
        return membrane;
    }
    const Grid<float> coarse = inflate(coarser_anchoring(anchoring));
    for (int y = 0; y < membrane.height; ++y) {
        for (int x = 0; x < membrane.width; ++x) membrane(x, y) = 4 * interpolated_cell(coarse, x, y, 2);
    }
    refine_membrane(anchoring, membrane, refining_steps);
    return membrane;
}

}  // namespace lambent
