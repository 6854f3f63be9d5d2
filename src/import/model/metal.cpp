#include "import/model/metal.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/color.h"

namespace lambent {
namespace {

// Paint and plastic reflect 4%, and gems up to 17%. Metals reflect more than half.
constexpr float most_for_paint = 0.08F, least_for_metal = 0.25F;
// Phong's specular must be this saturated to be gold or copper, or this bright to be a mirror's silver.
constexpr float least_tint = 0.25F, least_for_silver = 0.6F;

float brightest(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

// From 0 to 1.
float metalness(const SourceMaterial& source, glm::vec3 diffuse, glm::vec3 specular) {
    const float reflected = brightest(specular);
    const bool is_tinted = std::min({specular.r, specular.g, specular.b}) < (1 - least_tint) * reflected;
    if (reflected <= most_for_paint ||
        !(source.is_physical || is_tinted || (source.is_mirror && reflected > least_for_silver)))
        return 0;
    // A diffuse colour that is half as bright as the specular shows well enough by itself.
    return std::max(1 - 2 * brightest(diffuse) / reflected, 0.F) *
           std::min((reflected - most_for_paint) / (least_for_metal - most_for_paint), 1.F);
}

}  // namespace

bool may_show_metal(const Texture* color_map) {
    if (!color_map) return true;
    constexpr int steps = 32;
    constexpr float nearly_black = 0.02F;
    int dark = 0;
    for (int y = 0; y < steps; ++y) {
        for (int x = 0; x < steps; ++x)
            dark += brightest(color_map->sample((glm::vec2(x, y) + 0.5F) / float{steps})) < nearly_black;
    }
    return dark >= steps;
}

void show_metal(const SourceMaterial& source, const Texture* specular_map, SceneMaterial& material) {
    const glm::vec3 factor =
        specular_map && source.maps_replace_colors ? glm::vec3(1) : glm::clamp(source.specular, 0.F, 1.F);
    const auto albedo = [&](glm::vec3 diffuse, glm::vec3 specular) {
        return glm::mix(diffuse, specular, metalness(source, diffuse, specular));
    };
    const Texture* color_map = material.color_map.texture.get();
    if (!specular_map && !color_map) material.color = {albedo(material.color, factor), material.color.a};
    // Beside a colour map, a plain Phong specular is the highlight of all of it, its black parts too.
    if (!specular_map && (!color_map || !source.is_physical || metalness(source, glm::vec3(0), factor) == 0)) return;

    const auto side = [&](int Image::*length) {
        return std::max(color_map ? color_map->image().*length : 1, specular_map ? specular_map->image().*length : 1);
    };
    Image image{side(&Image::width), side(&Image::height)};
    auto& pixels = image.pixels.emplace<Image::Bytes8>(static_cast<std::size_t>(image.width) * image.height);
    const auto color_at = [&](const Texture* map, int x, int y) {
        if (!map) return glm::vec4(1);
        const Image& from = map->image();
        return glm::clamp(from.color(x * from.width / image.width, y * from.height / image.height), 0.F, 1.F);
    };
    tbb::parallel_for(0, image.height, [&](int y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec4 diffuse = color_at(color_map, x, y);
            pixels[y * image.width + x] = to_srgb_bytes(
                {albedo(material.color * diffuse, factor * glm::vec3(color_at(specular_map, x, y))), diffuse.a});
        }
    });
    material.color = {1, 1, 1, material.color.a};
    material.color_map.texture = std::make_shared<Texture>(std::move(image), Texture::Content::color);
}

}  // namespace lambent
