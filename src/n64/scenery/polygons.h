// A scene's triangles, as the console draws them.
#pragma once

#include <array>
#include <span>

#include "n64/object/low_poly.h"
#include "n64/page.h"

namespace lambent::n64 {

struct PolygonCorner : Corner {
    glm::vec3 normal{0, 0, 1};
    glm::vec3 tint{1};   // linear
    unsigned light = 0;  // its index among the baked lights
};

struct Polygon {
    std::array<PolygonCorner, 3> corners;
    glm::vec3 tangent{1, 0, 0}, bitangent{0, 1, 0};
    int material = 0;
    int group = 0;  // until tiles are grouped, only a page's is known
    bool is_page = false;
    bool is_back = false;

    glm::vec3 area_vector() const {
        return glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    }
    float area() const { return 0.5F * glm::length(area_vector()); }
    glm::vec3 blend(glm::vec3 PolygonCorner::*member, glm::vec3 weights) const {
        return weights.x * (corners[0].*member) + weights.y * (corners[1].*member) + weights.z * (corners[2].*member);
    }
    // How far its texture coordinates spread, in texels.
    float texel_span() const;
};

// Finds the weights of a polygon's corners at a point of its plane.
class Locator {
public:
    explicit Locator(const Polygon& polygon) : origin_(polygon.corners[0].position) {
        const glm::vec3 area =
            polygon.area_vector() / (glm::dot(polygon.area_vector(), polygon.area_vector()) + 1e-30F);
        second_ = glm::cross(polygon.corners[2].position - origin_, area);
        third_ = glm::cross(area, polygon.corners[1].position - origin_);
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

// The polygons of pages, each in the group of its page's number, with its finish for a material.
std::vector<Polygon> page_polygons(std::span<const Page> pages);

// The polygons, joined where they touch, in the same order.
LowPoly joined_low_poly(std::span<const Polygon> polygons, float error);

}  // namespace lambent::n64
