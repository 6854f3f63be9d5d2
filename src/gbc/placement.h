#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <vector>

#include "base/surface.h"
#include "gbc/hardware.h"

namespace lambent::gbc {

// A place for a tile on the screen.
struct Cell {
    int column = 0;
    int row = 0;

    bool operator==(const Cell&) const = default;
};

// Up to `count` of so many views, evenly spread.
std::vector<int> spread_views(int views, int count);

// What a pixel of the screen shows.
struct Pixel {
    enum class Kind { empty, outline, unlit, lit };
    Kind kind = Kind::empty;
    const Texel* texel = nullptr;  // unless empty
};

// A subject's views, centred on the screen. A map may reach past its right and bottom edges.
class Placement {
public:
    // The subject must outlive this. An outline replaces the object's own border pixels. `on_grid` keeps the
    // views' own grid of tiles, at the price of exact centring.
    Placement(const Subject& subject, bool outline, bool on_grid = false);

    const Subject& subject() const { return *subject_; }
    int views() const { return static_cast<int>(subject_->views.size()); }
    // At least the screen's.
    int width() const { return std::max(subject_->views[0].width, screen_width); }
    int height() const { return std::max(subject_->views[0].height, screen_height); }
    int columns() const { return (width() + 7) / 8; }
    int rows() const { return (height() + 7) / 8; }
    glm::ivec2 scroll_range() const { return {width() - screen_width, height() - screen_height}; }
    Pixel pixel(int view, int x, int y) const;
    // The cells in which a view shows anything, in rows from the top.
    const std::vector<Cell>& cells(int view) const { return cells_[view]; }
    std::vector<Cell> cells_of_any_view() const;
    // The first view that is equal to this one, as the frames of an animation often are.
    int first_like(int view) const { return first_like_[view]; }
    // Where the views' top left corner is.
    int left() const { return left_; }
    int top() const { return top_; }
    // No view shows anything above the first line or from the end line on.
    int first_line() const { return first_line_; }
    int end_line() const { return end_line_; }

private:
    const Subject* subject_;
    bool outline_;
    int left_, top_;
    int first_line_ = screen_height;
    int end_line_ = 0;
    std::vector<std::vector<Cell>> cells_;
    std::vector<int> first_like_;
};

}  // namespace lambent::gbc
