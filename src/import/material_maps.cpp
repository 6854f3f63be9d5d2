#include "import/material_maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "base/resize.h"
#include "import/height_map.h"
#include "import/image_file.h"

namespace lambent {
namespace {

template <class TexelAt>
Surface shrink_map(const Image& map, const TexelAt& texel_at, int width, int height) {
    Surface whole(map.width, map.height);
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) whole(x, y) = texel_at(x, y);
    }
    return resize(whole, width, height);
}

}  // namespace

Surface load_material_maps(const std::filesystem::path& albedo_file, const std::filesystem::path& normal_file,
                           int width, int height, const ImportLog& log) {
    std::array<Image, 2> images;
    for_each_index(2, [&](std::size_t which) { images[which] = load_image(which == 0 ? albedo_file : normal_file); });
    log.files_read.insert(log.files_read.end(), {albedo_file, normal_file});
    if (images[1].is_grey()) {
        log.report.say("note", fmt::format("{} is grey, so it was read as a height map", normal_file.string()));
        images[1] = normals_from_heights(images[1], natural_depth(images[1]));
    }
    const Image &colors = images[0], &normals = images[1];

    const auto color_at = [&](int x, int y) {
        const glm::vec4 color = glm::clamp(colors.color(x, y), 0.F, 1.F);
        return Texel{.albedo = color, .coverage = color.a};
    };
    const auto normal_at = [&](int x, int y) {
        const float alpha = colors(x * colors.width / normals.width, y * colors.height / normals.height).a;
        return Texel{.normal = 2.F * glm::vec3(normals(x, y)) - 1.F, .coverage = std::clamp(alpha, 0.F, 1.F)};
    };
    Surface surface = shrink_map(colors, color_at, width, height);
    const Surface relief = shrink_map(normals, normal_at, width, height);
    for (std::size_t index = 0; index < surface.cells.size(); ++index) {
        surface.cells[index].normal = glm::normalize(relief.cells[index].normal);
    }
    return surface;
}

}  // namespace lambent
