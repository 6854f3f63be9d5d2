#include "n64/scenery/polygons.h"

#include <algorithm>

#include "n64/object/projector.h"
#include "n64/weld.h"

namespace lambent::n64 {

float Polygon::texel_span() const {
    const glm::vec2 span = glm::max(corners[0].texel, glm::max(corners[1].texel, corners[2].texel)) -
                           glm::min(corners[0].texel, glm::min(corners[1].texel, corners[2].texel));
    return std::max(span.x, span.y);
}

std::vector<Polygon> page_polygons(std::span<const Page> pages) {
    std::vector<Polygon> polygons;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const Triangle& t : pages[page].triangles) {
            polygons.push_back({.corners = {{{t[0]}, {t[1]}, {t[2]}}},
                                .material = pages[page].finish,
                                .group = static_cast<int>(page),
                                .is_page = true});
        }
    }
    const auto normals = corner_normals(joined_low_poly(polygons, 0));
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (int k = 0; k < 3; ++k) polygons[i].corners[k].normal = normals[i][k];
    }
    return polygons;
}

LowPoly joined_low_poly(std::span<const Polygon> polygons, float error) {
    LowPoly low_poly{.error = error};
    for (const Polygon& polygon : polygons) {
        for (const PolygonCorner& corner : polygon.corners) low_poly.points.push_back(corner.position);
    }
    const std::vector<unsigned> points = weld(low_poly.points);
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        low_poly.faces.push_back(
            {.corners = {points[3 * i], points[3 * i + 1], points[3 * i + 2]}, .is_back = polygons[i].is_back});
    }
    return low_poly;
}

}  // namespace lambent::n64
