#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <limits>

#include "base/grid.h"

namespace lambent {

// The anchoring of a pixel that cannot rise at all.
constexpr float pinned = std::numeric_limits<float>::infinity();

// Blows a membrane up like a balloon: solves the screened Poisson equation, anchoring * u - laplacian(u) = 4.
// The result is height squared, so a disc with no anchoring, among pinned pixels, becomes exactly a half sphere.
// The membrane slides freely along the grid's own edges. Some pixel must be anchored.
Grid<float> inflate(const Grid<float>& anchoring);

// The nearest cell's value, for a place that may be outside the grid.
template <class Cell>
const Cell& nearest_cell(const Grid<Cell>& grid, int x, int y) {
    return grid(std::clamp(x, 0, grid.width - 1), std::clamp(y, 0, grid.height - 1));
}

// The value at the middle of a cell of a grid that is `finer` times as fine.
template <class Cell>
Cell interpolated_cell(const Grid<Cell>& grid, int x, int y, int finer) {
    const glm::vec2 at = (glm::vec2(x, y) + 0.5F) / static_cast<float>(finer) - 0.5F, share = glm::fract(at);
    const glm::ivec2 low(glm::floor(at));
    const auto along = [&](int row) {
        return glm::mix(nearest_cell(grid, low.x, row), nearest_cell(grid, low.x + 1, row), share.x);
    };
    return glm::mix(along(low.y), along(low.y + 1), share.y);
}

}  // namespace lambent
