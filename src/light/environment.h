#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>

#include "base/grid.h"
#include "base/image.h"

namespace lambent {

// The light that reaches a surface, by its normal alone. It can be turned about its axis.
class Environment {
public:
    // A picture of a lit ball. Its axis points at the viewer.
    static Environment from_matcap(const Image& matcap);
    // An equirectangular sky, exposed so that its brightest side gets full light. Its axis points up.
    // Throws an Error that begins with `name` if the image cannot be a sky.
    static Environment from_sky(const Image& sky, std::string_view name = "--sky");

    // Where a normal lies: x is the share of a turn about the axis, and y runs from 0 to 1 along it.
    glm::vec2 place_of(glm::vec3 normal) const;
    // x may be any number.
    glm::vec3 light_at(glm::vec2 place) const;

private:
    explicit Environment(bool upright);
    glm::vec3 normal_at(int sector, int ring) const;

    bool upright_;
    Grid<glm::vec3> lights_;
};

}  // namespace lambent
