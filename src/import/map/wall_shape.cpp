#include "import/map/wall_shape.h"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace lambent::tiled {
namespace {

// Half the width that a line is given: enough for a slanted one to leave no gap between cells.
constexpr float line_reach = 2.5F;

float distance_to_segment(glm::vec2 place, glm::vec2 from, glm::vec2 to) {
    const float along = glm::dot(place - from, to - from) / std::max(glm::dot(to - from, to - from), 1e-6F);
    return glm::distance(place, glm::mix(from, to, std::clamp(along, 0.F, 1.F)));
}

}  // namespace

Placement placement_of(const Node& object) {
    const double turn = glm::radians(double{length(object, "rotation")});
    // Rounded, so that a quarter turn is exact.
    const auto exact = [](double value) { return static_cast<float>(std::round(value * 1e6) / 1e6); };
    const float cosine = exact(std::cos(turn)), sine = exact(std::sin(turn));
    return {pair(object, "x", "y"), {cosine, sine, -sine, cosine}};
}

WallShape::WallShape(const Node& object) : placement_(placement_of(object)), high_(pair(object, "width", "height")) {
    if (flag(object, "ellipse")) form_ = Form::ellipse;
    if (object.contains("polygon")) form_ = Form::polygon;
    if (object.contains("polyline")) form_ = Form::line;
    for (const Node& point : member(object, form_ == Form::line ? "polyline" : "polygon")) {
        points_.push_back(pair(point, "x", "y"));
        low_ = glm::min(low_, points_.back() - line_reach);
        high_ = glm::max(high_, points_.back() + line_reach);
    }
}

bool WallShape::contains(glm::vec2 place) const {
    if (form_ == Form::rectangle) return true;
    if (form_ == Form::ellipse) return glm::length(2.F * place / high_ - 1.F) < 1;
    bool is_inside = false;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const glm::vec2 from = points_[index], to = points_[(index + 1) % points_.size()];
        if (form_ == Form::line) {
            is_inside |= index + 1 < points_.size() && distance_to_segment(place, from, to) < line_reach;
        } else if ((from.y > place.y) != (to.y > place.y)) {
            is_inside ^= place.x < glm::mix(from.x, to.x, (place.y - from.y) / (to.y - from.y));
        }
    }
    return is_inside;
}

void WallShape::mark(WallCells& walls, const Placement& placement) const {
    mark_walls(walls, placement * placement_, low_, high_, [&](glm::vec2 place) { return contains(place); });
}

}  // namespace lambent::tiled
