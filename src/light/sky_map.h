// Light from all round, as an equirectangular grid whose middle lies along -z.
#pragma once

#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

#include "base/grid.h"
#include "base/image.h"
#include "light/lighting.h"

namespace lambent {

using SkyMap = Grid<glm::vec3>;

// The mean light of the image's pixels in each cell of a grid. Pixels that are negative or not finite count as black.
Grid<glm::vec3> averaged_light(const Image& image, int columns, int rows);

// Averages an image to `rows` rows. Throws an Error that begins with `name` if it has the wrong shape, or is black.
SkyMap read_sky(const Image& image, int rows, std::string_view name);

// Towards the middle of a cell, in a grid with this many rows.
glm::vec3 sky_direction(int column, int row, int rows);
// A cell's solid angle, over pi.
float sky_cell_weight(int row, int rows);

// A sky, gathered into a thousand distant lights.
class SkyLights {
public:
    explicit SkyLights(const SkyMap& sky);

    // The light on a surface that faces this way. An even sky of 1 gives 1.
    glm::vec3 irradiance(glm::vec3 normal) const;

private:
    std::vector<Light> lights_;
};

}  // namespace lambent
