#include "n64/scenery/facets.h"

#include <algorithm>

#include "n64/object/projector.h"
#include "n64/weld.h"

namespace lambent::n64 {

float Facet::texel_span() const {
    const glm::vec2 span = glm::max(corners[0].texel, glm::max(corners[1].texel, corners[2].texel)) -
                           glm::min(corners[0].texel, glm::min(corners[1].texel, corners[2].texel));
    return std::max(span.x, span.y);
}

std::vector<Facet> page_facets(std::span<const Page> pages) {
    std::vector<Facet> facets;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const Triangle& t : pages[page].triangles) {
            facets.push_back({.corners = {{{t[0]}, {t[1]}, {t[2]}}},
                              .coat = pages[page].finish,
                              .group = static_cast<int>(page),
                              .is_page = true});
        }
    }
    const auto normals = corner_normals(joined_shell(facets, 0));
    for (std::size_t i = 0; i < facets.size(); ++i) {
        for (int k = 0; k < 3; ++k) facets[i].corners[k].normal = normals[i][k];
    }
    return facets;
}

Shell joined_shell(std::span<const Facet> facets, float error) {
    Shell shell{.error = error};
    for (const Facet& facet : facets) {
        for (const FacetCorner& corner : facet.corners) shell.points.push_back(corner.position);
    }
    const std::vector<unsigned> points = weld(shell.points);
    for (std::size_t i = 0; i < facets.size(); ++i) {
        shell.faces.push_back(
            {.corners = {points[3 * i], points[3 * i + 1], points[3 * i + 2]}, .is_back = facets[i].is_back});
    }
    return shell;
}

}  // namespace lambent::n64
