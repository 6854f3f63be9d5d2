#pragma once

#include <cstddef>
#include <vector>

namespace lambent {

// A rectangle of cells in rows from the top.
template <class Cell>
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<Cell> cells;

    Grid() = default;
    Grid(int columns, int rows, const Cell& fill = {})
        : width(columns), height(rows), cells(static_cast<std::size_t>(columns) * rows, fill) {}

    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
    Cell& operator()(int x, int y) { return cells[static_cast<std::size_t>(y) * width + x]; }
    const Cell& operator()(int x, int y) const { return cells[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const Grid&) const = default;
};

}  // namespace lambent
