#include "import/image/material_maps.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <limits>

#include "base/error.h"
#include "base/parallel.h"
#include "base/resize.h"
#include "import/image/height_map.h"
#include "import/image/image_file.h"
#include "import/image/normal_map.h"

namespace lambent {
namespace {

NormalEncoding material_normal_encoding(const Image& normals, const MaterialMaps& maps) {
    try {
        return detect_encoding(std::array{&normals}, maps.normal.string(), false);
    } catch (const Error& doubt) {
        if (maps.vouched_for) return {};
        throw Error(doubt.what(),
                    "check that --normal names the normal map, saved as 0.5 n + 0.5 with no view transform; "
                    "or pass --space tangent or --space object to use it as it is");
    }
}

// Games keep height or gloss in a normal map's alpha. A render's floats are multiplied by theirs, so they keep it.
void drop_alpha(Image& normals) {
    const auto drop = []<class Pixel>(std::vector<Pixel>& pixels) {
        using Channel = typename Pixel::value_type;
        if constexpr (std::is_integral_v<Channel>) {
            for (Pixel& pixel : pixels) pixel.a = std::numeric_limits<Channel>::max();
        }
    };
    std::visit(drop, normals.pixels);
}

}  // namespace

Surface load_material_maps(const MaterialMaps& maps, int width, int height, const ImportLog& log) {
    Image colors, normals;
    for_each_index(2, [&](std::size_t job) {
        (job == 0 ? colors : normals) = load_image(log.files, job == 0 ? maps.albedo : maps.normal);
    });

    NormalEncoding encoding = material_normal_encoding(normals, maps);
    if (encoding.kind == NormalEncoding::Kind::heights) {
        log.report.say("note", fmt::format("{}: grey, so read as a height map", maps.normal.string()));
        normals = normals_from_heights(normals, natural_depth(normals));
        encoding = {};
    } else if (const std::string form = encoding.description(); !form.empty()) {
        log.report.say("note", fmt::format("{}: normals{}; the entries hold 0.5 n + 0.5", maps.normal.string(), form));
    }
    drop_alpha(normals);
    const NormalMap repaired(normals, encoding);

    const auto color_at = [&](int x, int y) {
        const glm::vec4 color = glm::clamp(colors.color(x, y), 0.F, 1.F);
        return Texel{.albedo = color, .coverage = color.a};
    };
    const auto normal_at = [&](int x, int y) {
        const NormalSample sample = repaired(x, y);
        const float alpha = colors(x * colors.width / normals.width, y * colors.height / normals.height).a;
        // A short vector is already a mean of unlike normals, so it counts for less.
        const float length = glm::length(encoding.decode(straight_pixel(normals, x, y)));
        return Texel{.normal = sample.normal * length, .coverage = sample.coverage * std::clamp(alpha, 0.F, 1.F)};
    };
    Surface surface = resample(colors.width, colors.height, color_at, width, height);
    const Surface relief = resample(normals.width, normals.height, normal_at, width, height);
    for (std::size_t at = 0; at < surface.cells.size(); ++at) surface.cells[at].normal = relief.cells[at].normal;
    return surface;
}

}  // namespace lambent
