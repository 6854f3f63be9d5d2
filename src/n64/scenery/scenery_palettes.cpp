#include "n64/scenery/scenery_palettes.h"

#include <algorithm>

#include "base/pose.h"
#include "n64/palette.h"
#include "n64/scenery/material_light.h"

namespace lambent::n64 {
namespace {

std::uint16_t packed_levels(glm::vec3 levels, bool opaque) {
    const glm::ivec3 whole(glm::clamp(levels + 0.5F, 0.F, 31.F));
    return whole.r << 11 | whole.g << 6 | whole.b << 1 | (opaque ? 1 : 0);
}

}  // namespace

std::vector<std::uint16_t> lamp_falloff() {
    std::vector<std::uint16_t> table(console::falloff_steps);
    for (int i = 0; i < console::falloff_steps; ++i) {
        const float squared = (i + 0.5F) / console::falloff_steps;
        table[i] =
            static_cast<std::uint16_t>(std::min(2048 * (1 - squared) * (1 - squared) / std::sqrt(squared), 65535.F));
    }
    return table;
}

std::uint32_t color_word(glm::vec3 shares) {
    return std::uint32_t{to_byte(shares.r)} << 24 | to_byte(shares.g) << 16 | to_byte(shares.b) << 8;
}

LightBalance::LightBalance(const Scenery& scenery) : scenery_(scenery) {
    std::vector<float> group_areas(scenery.groups.size());
    float ambient = 0, lit_area = 1e-20F;
    for (const Polygon& polygon : scenery.polygons) {
        group_areas[polygon.group] += polygon.area();
        // Weighed by itself, so that sealed rooms do not count.
        const float light = luminance(scenery.lights[polygon.corners[0].light].ambient);
        ambient += polygon.area() * light * light;
        lit_area += polygon.area() * light;
    }
    float area = 1e-20F;
    for (std::size_t i = 0; i < scenery.groups.size(); ++i) {
        const BakedMaterial& material = scenery.materials[scenery.groups[i].material];
        const glm::vec3 albedo = mean_entry(material.tile ? *material.tile : scenery.pages[i]).albedo;
        usual_level_ += group_areas[i] * level_of(luminance(albedo));
        area += group_areas[i];
    }
    usual_level_ = std::max(usual_level_ / area, 4.F);
    brightest_sky_ = std::ranges::max(scenery.sky.irradiance.cells);

    const glm::vec3 sun = scenery.sky.sun_color;
    fields_.sun = to_console(sun);
    fields_.sun_strength = luminance(sun);
    fields_.sky_strength = std::max(ambient / lit_area, 0.03F);
    fields_.first_sun_azimuth = scenery.sky.sun_azimuth;
    fields_.starts_classic = scenery.is_classic;

    // The classic formula adds sRGB values. Its sun has the colour that then comes nearest to the true light.
    glm::vec3 classic_sun{0};
    for (int c = 0; c < 3; ++c) {
        float squares = 0;
        for (int step = 1; step <= 16; ++step) {
            const float cosine = step / 16.F;
            classic_sun[c] +=
                cosine * (encoded_light(fields_.sky_strength + cosine * sun[c]) - encoded_light(fields_.sky_strength));
            squares += cosine * cosine;
        }
        classic_sun[c] *= (usual_level_ + level_offset) / usual_level_ / squares;
    }
    fields_.classic_sun = to_console(classic_sun);
}

std::vector<std::uint16_t> LightBalance::sky_palettes(const Group& group, const IndexedTexture& texture,
                                                      std::span<const Entry> bright) const {
    const BakedMaterial& material = scenery_.materials[group.material];
    const glm::vec3 mean_normal = mean_entry(texture).normal;
    // A page's entries face too many ways to have a common mean, so its vertices alone carry the sky's direction.
    const float page_sky = fields_.sky_strength / console::page_light(fields_);

    std::vector<std::uint16_t> colors(48);
    for (std::size_t i = 0; i < bright.size(); ++i) {
        const Entry& entry = texture.entries[i];
        const float tile_sky =
            std::max(1 + glm::dot(group.frame * (entry.normal - mean_normal), group.ambient_lean), 0.F);
        const float relief = material.finish.unlit ? 1 : material.tile ? tile_sky : page_sky;
        colors[i] = packed_levels(levels_of(relief * bright[i].albedo), entry.opaque);

        const float in_map =
            material.finish.unlit ? 1 : scenery_.sky.irradiance_facing(group.frame * entry.normal) / brightest_sky_;
        const float grey = luminance(levels_of(entry.albedo));
        colors[16 + i] = packed_levels(glm::vec3(grey * encoded_light(in_map)), entry.opaque);
        colors[32 + i] = static_cast<std::uint16_t>(256 * grey);
    }
    return colors;
}

glm::vec3 LightBalance::ambient_at(const PolygonCorner& corner, const BakedMaterial& material) const {
    return material.finish.unlit ? glm::vec3(1) : scenery_.lights[corner.light].ambient + material.finish.glow;
}

console::VertexLight LightBalance::vertex_light(const PolygonCorner& corner, glm::vec3 normal,
                                                const BakedMaterial& material) const {
    // An unlit page's palette is at full strength, which the viewer's allowance for pages must not add to.
    const float allowance =
        material.finish.unlit && !material.tile ? fields_.sky_strength / console::page_light(fields_) : 1;
    const glm::vec3 ambient = glm::min(allowance * ambient_at(corner, material), console::brightest_ambient);
    const glm::ivec3 both(256.F * glm::round(console::light_unit * ambient) + glm::round(128.F + 127.F * normal));
    return console::lanes(both.x, both.y, both.z);
}

std::uint32_t LightBalance::classic_color(const PolygonCorner& corner, const BakedMaterial& material) const {
    // The classic formula multiplies by the irradiance map again.
    const float in_map =
        material.finish.unlit ? 1 : encoded_light(scenery_.sky.irradiance_facing(corner.normal) / brightest_sky_);
    glm::vec3 levels = ambient_at(corner, material) * corner.tint;
    for (int c = 0; c < 3; ++c) levels[c] = (usual_level_ + level_offset) * encoded_light(levels[c]) - level_offset;
    return color_word(shade_between(glm::vec3(usual_level_), levels) / in_map);
}

}  // namespace lambent::n64
