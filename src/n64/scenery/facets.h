// A scene's triangles, as the console draws them.
#pragma once

#include <array>
#include <span>

#include "n64/asset.h"
#include "n64/object/shell.h"

namespace lambent::n64 {

struct FacetCorner : Corner {
    glm::vec3 normal{0, 0, 1};
    glm::vec3 tint{1};   // linear
    unsigned light = 0;  // its index among the baked lights
};

struct Facet {
    std::array<FacetCorner, 3> corners;
    glm::vec3 tangent{1, 0, 0}, bitangent{0, 1, 0};
    int coat = 0;
    int group = 0;  // until tiles are grouped, only a page's is known
    bool is_page = false;
    bool is_back = false;

    glm::vec3 area_vector() const {
        return glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    }
    float area() const { return 0.5F * glm::length(area_vector()); }
    glm::vec3 blend(glm::vec3 FacetCorner::*member, glm::vec3 weights) const {
        return weights.x * (corners[0].*member) + weights.y * (corners[1].*member) + weights.z * (corners[2].*member);
    }
    // How far its texture coordinates spread, in texels.
    float texel_span() const;
};

// Finds the weights of a facet's corners at a point of its plane.
class Locator {
public:
    explicit Locator(const Facet& facet) : origin_(facet.corners[0].position) {
        const glm::vec3 area = facet.area_vector() / (glm::dot(facet.area_vector(), facet.area_vector()) + 1e-30F);
        second_ = glm::cross(facet.corners[2].position - origin_, area);
        third_ = glm::cross(area, facet.corners[1].position - origin_);
    }

    glm::vec3 operator()(glm::vec3 point) const {
        const float second = glm::dot(point - origin_, second_), third = glm::dot(point - origin_, third_);
        return {1 - second - third, second, third};
    }

private:
    glm::vec3 origin_, second_, third_;
};

// The console's texture coordinates reach 1024 texels from 0.
constexpr float largest_texel_span = 900;

// The facets of pages, each in the group of its page's number, with its finish for a coat.
std::vector<Facet> page_facets(std::span<const Page> pages);

// The facets, joined where they touch, in the same order.
Shell joined_shell(std::span<const Facet> facets, float error);

}  // namespace lambent::n64
