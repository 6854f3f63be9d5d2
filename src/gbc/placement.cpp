#include "gbc/placement.h"

#include <algorithm>
#include <set>

namespace lambent::gbc {
namespace {

bool are_shown_alike(const Texel& a, const Texel& b) {
    const auto parts = [](const Texel& t) { return std::tie(t.normal, t.albedo, t.occlusion, t.material, t.shadows); };
    return a.covered() == b.covered() && (!a.covered() || parts(a) == parts(b));
}

}  // namespace

std::vector<int> spread_views(int views, int count) {
    std::vector<int> chosen(std::min(views, count));
    for (int i = 0; i < std::ssize(chosen); ++i)
        chosen[i] = (2 * i + 1) * views / (2 * static_cast<int>(chosen.size()));
    return chosen;
}

Placement::Placement(const Subject& subject, bool outline, bool on_grid)
    : subject_(&subject),
      outline_(outline),
      left_((width() - subject.views[0].width) / 2 & (on_grid ? ~7 : ~0)),
      top_((height() - subject.views[0].height) / 2 & (on_grid ? ~7 : ~0)) {
    std::vector<double> checksums;
    for (const Surface& view : subject.views) {
        double& checksum = checksums.emplace_back();
        Grid<char> used(columns(), rows());
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) {
                if (!view(x, y).covered()) continue;
                checksum += (view(x, y).normal.x + view(x, y).albedo.g) * static_cast<float>(x + 2 * y);
                used((x + left_) / 8, (y + top_) / 8) = 1;
                first_line_ = std::min(first_line_, y + top_);
                end_line_ = std::max(end_line_, y + top_ + 1);
            }
        }
        std::size_t first = 0;
        while (first + 1 < checksums.size() &&
               !(checksums[first] == checksum &&
                 std::ranges::equal(subject.views[first].cells, view.cells, are_shown_alike)))
            ++first;
        first_like_.push_back(static_cast<int>(first));
        auto& cells = cells_.emplace_back();
        for (int row = 0; row < rows(); ++row) {
            for (int column = 0; column < columns(); ++column) {
                if (used(column, row)) cells.push_back({column, row});
            }
        }
    }
}

std::vector<Cell> Placement::cells_of_any_view() const {
    std::set<int> indices;
    for (const auto& view : cells_) {
        for (const Cell cell : view) indices.insert(cell.row * columns() + cell.column);
    }
    std::vector<Cell> cells;
    cells.reserve(indices.size());
    for (const int index : indices) cells.push_back({index % columns(), index / columns()});
    return cells;
}

Pixel Placement::pixel(int view, int x, int y) const {
    const Surface& surface = subject_->views[view];
    const auto covered = [&](int screen_x, int screen_y) {
        return surface.contains(screen_x - left_, screen_y - top_) &&
               surface(screen_x - left_, screen_y - top_).covered();
    };
    // The screen's edge crops an object; it is not the object's border.
    const auto open = [&](int screen_x, int screen_y) {
        return screen_x >= 0 && screen_y >= 0 && screen_x < width() && screen_y < height() &&
               !covered(screen_x, screen_y);
    };
    if (!covered(x, y)) return {};
    const Texel& texel = surface(x - left_, y - top_);
    if (outline_ && (open(x - 1, y) || open(x + 1, y) || open(x, y - 1) || open(x, y + 1))) {
        return {Pixel::Kind::outline, &texel};
    }
    return {subject_->is_lit(texel) ? Pixel::Kind::lit : Pixel::Kind::unlit, &texel};
}

}  // namespace lambent::gbc
