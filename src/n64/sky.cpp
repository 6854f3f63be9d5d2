#include "n64/sky.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "formats/scenery.h"
#include "n64/presentation.h"

namespace lambent::n64 {
namespace {

using console::pi;
constexpr int sky_width = 256;
// The luminance of sun and sky together, on a surface that faces the sun. Over 1, as most albedos are well under it.
constexpr float exposure = 1.7F;
constexpr glm::vec3 built_in_sun{1.5F, 1.27F, 0.95F};

template <class Cell>
Cell blend_towards(const Grid<Cell>& grid, glm::vec3 direction) {
    const float x = (1 - std::atan2(direction.x, direction.z) / (2 * pi)) * grid.width - 0.5F;
    const float y =
        std::clamp(std::acos(std::clamp(direction.y, -1.F, 1.F)) / pi * grid.height - 0.5F, 0.F, grid.height - 1.F);
    const auto column = static_cast<int>(x), row = static_cast<int>(y);
    const auto along = [&](int r) {
        return glm::mix(grid(column % grid.width, r), grid((column + 1) % grid.width, r), x - column);
    };
    return glm::mix(along(row), along(std::min(row + 1, grid.height - 1)), y - row);
}

float mean_luminance_above(const SkyMap& grid) {
    float sum = 0;
    for (int y = 0; y < grid.height / 2; ++y) {
        for (int x = 0; x < grid.width; ++x) sum += luminance(grid(x, y)) * sky_cell_weight(y, grid.height) / 2;
    }
    return sum;
}

void aim_sun(Sky& sky, glm::vec3 direction) {
    sky.sun_azimuth = std::atan2(direction.x, direction.z);
    sky.sun_elevation = std::asin(std::clamp(direction.y, -1.F, 1.F));
}

// Moves the brightest patch's light, beyond that of the sky around it, into the sun.
void take_sun_from_image(Sky& sky) {
    SkyMap& grid = sky.radiance;
    const auto upper = std::span(grid.cells).first(grid.cells.size() / 2);
    const auto brightest = static_cast<int>(std::ranges::max_element(upper, {}, luminance) - upper.begin());
    const glm::vec3 centre = sky_direction(brightest % grid.width, brightest / grid.width, grid.height);
    constexpr float patch_cosine = 0.96F;
    std::vector<float> levels;
    for (const glm::vec3& cell : upper) levels.push_back(luminance(cell));
    std::ranges::nth_element(levels, levels.begin() + std::ssize(levels) * 9 / 10);
    const float ceiling = 1.5F * levels[levels.size() * 9 / 10];

    glm::vec3 pull = 1e-20F * centre;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const glm::vec3 direction = sky_direction(x, y, grid.height);
            if (glm::dot(direction, centre) < patch_cosine || luminance(grid(x, y)) <= ceiling) continue;
            const glm::vec3 excess = grid(x, y) * (1 - ceiling / luminance(grid(x, y)));
            grid(x, y) -= excess;
            sky.sun_color += excess * sky_cell_weight(y, grid.height);
            pull += luminance(excess) * sky_cell_weight(y, grid.height) * direction;
        }
    }
    aim_sun(sky, glm::normalize(glm::dvec3(pull)));
}

SkyMap built_in_radiance(glm::vec3 sun) {
    constexpr glm::vec3 zenith{0.1F, 0.24F, 0.66F}, horizon{0.52F, 0.6F, 0.72F}, sea{0.09F, 0.17F, 0.26F};
    SkyMap grid(sky_width, sky_width / 2);
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const glm::vec3 direction = sky_direction(x, y, grid.height);
            const float haze = std::exp((direction.y > 0 ? -4.5F : 9) * direction.y);
            const float glow = std::pow(std::max(glm::dot(direction, sun), 0.F), 6.F);
            grid(x, y) = glm::mix(direction.y > 0 ? zenith : sea, horizon, haze) + glow * glm::vec3(0.3F, 0.22F, 0.1F);
        }
    }
    return grid;
}

Grid<float> grey_irradiance(const SkyMap& radiance) {
    const SkyLights lights(radiance);
    Grid<float> grid(32, 16);
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x)
            grid(x, y) = 1e-6F + luminance(lights.irradiance(sky_direction(x, y, grid.height)));
    }
    return grid;
}

}  // namespace

glm::vec3 Sky::radiance_towards(glm::vec3 direction) const { return blend_towards(radiance, direction); }

float Sky::irradiance_facing(glm::vec3 normal) const { return blend_towards(irradiance, normal); }

glm::vec3 Sky::sun_at(int step) const {
    return to_glm(console::direction_from(sun_azimuth + 2 * pi * step / console::sun_steps, sun_elevation));
}

Sky make_sky(const std::optional<Image>& image, std::span<const SceneLight> lights, const Project& project) {
    Sky sky{.sun_azimuth = -0.75F, .sun_elevation = 0.6F, .sun_source = "the built-in sky"};
    if (image) {
        const std::string name = project.light.sky.string();
        sky.radiance = read_sky(*image, sky_width / 2, name);
        if (mean_luminance_above(sky.radiance) < 1e-12F) {
            throw Error(fmt::format("{}: the sky is black above the horizon", name),
                        "give --sky another picture, or leave it out");
        }
        take_sun_from_image(sky);
        const float scale = exposure / (mean_luminance_above(sky.radiance) + luminance(sky.sun_color));
        for (glm::vec3& cell : sky.radiance.cells) cell *= scale;
        sky.sun_color *= scale;
        sky.sun_source = "the sky";
    } else {
        sky.sun_color = built_in_sun;
    }

    // A sun that is asked for must show, even under an overcast sky. Files disagree about the unit of its strength.
    const auto ask_for_sun = [&](glm::vec3 color, const char* source) {
        const float strength = std::max(luminance(sky.sun_color), 0.5F * exposure);
        const float sky_left = image ? (exposure - strength) / std::max(exposure - luminance(sky.sun_color), 1e-3F) : 1;
        for (glm::vec3& cell : sky.radiance.cells) cell *= sky_left;
        sky.sun_color = strength / luminance(color) * color;
        sky.sun_source = source;
    };
    const auto model_sun = std::ranges::find_if(lights, [](const SceneLight& light) {
        return light.kind == SceneLight::Kind::sun && luminance(light.color) > 0;
    });
    if (project.n64.sun) {
        sky.sun_azimuth = glm::radians(project.n64.sun->x);
        sky.sun_elevation = glm::radians(project.n64.sun->y);
        ask_for_sun(luminance(sky.sun_color) > 0.05F ? sky.sun_color : built_in_sun, "--sun");
    } else if (model_sun != lights.end()) {
        aim_sun(sky, model_sun->direction);
        ask_for_sun(model_sun->color, "the model");
    }

    if (!image) sky.radiance = built_in_radiance(sky.sun_at(0));
    if (project.light.ambient) std::ranges::fill(sky.radiance.cells, *project.light.ambient);
    sky.sun_color = glm::clamp(project.light.color.value_or(sky.sun_color), 0.F, console::brightest_sun);
    sky.irradiance = grey_irradiance(sky.radiance);
    return sky;
}

}  // namespace lambent::n64
