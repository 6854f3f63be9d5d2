#include "light/sky_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "base/color.h"
#include "base/error.h"

namespace lambent {
namespace {

using std::numbers::pi_v;

// Low enough for the squares of sums to stay finite.
constexpr float brightest_pixel = 1e9F;

glm::vec3 finite_light(glm::vec3 color) {
    for (int c = 0; c < 3; ++c) color[c] = std::isfinite(color[c]) ? std::clamp(color[c], 0.F, brightest_pixel) : 0;
    return color;
}

// The first and the end of the pixels in a cell; at least one.
std::pair<int, int> pixels_in(int cell, int cells, int pixels) {
    const int first = cell * pixels / cells;
    return {first, std::max((cell + 1) * pixels / cells, first + 1)};
}

}  // namespace

Grid<glm::vec3> averaged_light(const Image& image, int columns, int rows) {
    Grid<glm::vec3> grid(columns, rows, glm::vec3(0));
    for (int y = 0; y < rows; ++y) {
        const auto [top, bottom] = pixels_in(y, rows, image.height);
        for (int x = 0; x < columns; ++x) {
            const auto [left, right] = pixels_in(x, columns, image.width);
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) grid(x, y) += finite_light(image.color(column, row));
            }
            grid(x, y) /= static_cast<float>((bottom - top) * (right - left));
        }
    }
    return grid;
}

SkyMap read_sky(const Image& image, int rows, std::string_view name) {
    if (std::abs(image.width - 2 * image.height) > image.height / 8 + 1) {
        throw Error(
            fmt::format("{}: {}x{} is not the shape of an equirectangular sky", name, image.width, image.height),
            "give --sky a picture twice as wide as it is high");
    }
    SkyMap sky = averaged_light(image, 2 * rows, rows);
    if (std::ranges::all_of(sky.cells, [](glm::vec3 cell) { return luminance(cell) < 1e-12F; })) {
        throw Error(fmt::format("{}: the sky is black, or none of its pixels is a finite number", name),
                    "give --sky another picture, or leave it out");
    }
    return sky;
}

glm::vec3 sky_direction(int column, int row, int rows) {
    const float step = pi_v<float> / static_cast<float>(rows);
    const glm::vec3 about_z =
        direction_at(-step * (static_cast<float>(column) + 0.5F), step * (static_cast<float>(row) + 0.5F));
    return {about_z.y, about_z.z, about_z.x};
}

float sky_cell_weight(int row, int rows) {
    const float step = pi_v<float> / static_cast<float>(rows);
    return step * std::sin(step * (static_cast<float>(row) + 0.5F)) / static_cast<float>(rows);
}

SkyLights::SkyLights(const SkyMap& sky) {
    constexpr int rows = 24;
    Grid<Light> gathered(2 * rows, rows, {glm::vec3(0), glm::vec3(0)});
    for (int y = 0; y < sky.height; ++y) {
        for (int x = 0; x < sky.width; ++x) {
            const glm::vec3 color = sky(x, y) * sky_cell_weight(y, sky.height);
            Light& light = gathered(x * gathered.width / sky.width, y * rows / sky.height);
            light.color += color;
            light.direction += luminance(color) * sky_direction(x, y, sky.height);
        }
    }
    for (const Light& light : gathered.cells) {
        if (luminance(light.color) > 0) lights_.push_back({light.direction / luminance(light.color), light.color});
    }
}

glm::vec3 SkyLights::irradiance(glm::vec3 normal) const {
    glm::vec3 sum{0};
    for (const Light& light : lights_) sum += light.color * std::max(glm::dot(normal, light.direction), 0.F);
    return sum;
}

}  // namespace lambent
