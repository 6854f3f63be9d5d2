#include "n64/scenery/scenery_palettes.h"

#include <algorithm>

#include "base/pose.h"
#include "n64/palette.h"
#include "n64/scenery/tiles.h"

namespace lambent::n64 {
namespace {

std::uint8_t to_byte(float share) { return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.F, 1.F))); }

float level_of(float linear) { return 31 * linear_to_srgb(std::clamp(linear, 0.F, 1.F)); }

std::uint16_t packed_levels(glm::vec3 levels, bool opaque) {
    const glm::ivec3 whole(glm::clamp(levels + 0.5F, 0.F, 31.F));
    return whole.r << 11 | whole.g << 6 | whole.b << 1 | (opaque ? 1 : 0);
}

glm::vec3 levels_of(glm::vec3 linear) { return {level_of(linear.r), level_of(linear.g), level_of(linear.b)}; }

}  // namespace

Entry mean_entry(const IndexedTexture& texture) {
    const std::vector<float> shares = entry_shares(texture);
    Entry mean{.normal = glm::vec3(0)};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        mean.albedo += shares[i] * texture.entries[i].albedo;
        mean.normal += shares[i] * encoded_light(luminance(texture.entries[i].albedo)) * texture.entries[i].normal;
    }
    mean.normal = unit_or(mean.normal, {0, 0, 1});
    return mean;
}

Bytes lambert_response(const Coat& coat) {
    const IndexedTexture flat{{1, 1}, {{.albedo = glm::vec3(1)}}};
    const IndexedTexture& texture = coat.tile ? *coat.tile : flat;
    const std::vector<float> shares = entry_shares(texture);
    const glm::vec3 axis = mean_entry(texture).normal, across = perpendicular_to(axis);
    Bytes response;
    for (int index = 0; index < 256; ++index) {
        const float cosine = std::clamp((index - 127.5F) / 126.5F, -1.F, 1.F), sine = std::sqrt(1 - cosine * cosine);
        float sum = 0, weight = 1e-9F;
        for (int step = 0; step < 16; ++step) {
            const float angle = step * console::pi / 8;
            const glm::vec3 light =
                cosine * axis + sine * (std::cos(angle) * across + std::sin(angle) * glm::cross(axis, across));
            for (std::size_t i = 0; i < shares.size(); ++i) {
                const float share = shares[i] * encoded_light(luminance(texture.entries[i].albedo));
                sum += share * diffuse_term(glm::dot(texture.entries[i].normal, light), 0);
                weight += share;
            }
        }
        response.push_back(coat.finish.unlit ? 0 : to_byte(sum / weight));
    }
    return response;
}

LightBalance::LightBalance(const Scenery& scenery) : scenery_(scenery) {
    std::vector<float> group_areas(scenery.groups.size());
    float ambient = 0, lit_area = 1e-20F;
    for (const Facet& facet : scenery.facets) {
        group_areas[facet.group] += facet.area();
        // Weighed by itself, so that sealed rooms do not count.
        const float light = luminance(scenery.lights[facet.corners[0].light].ambient);
        ambient += facet.area() * light * light;
        lit_area += facet.area() * light;
    }
    float area = 1e-20F, brightest = 0;
    for (std::size_t i = 0; i < scenery.groups.size(); ++i) {
        const Coat& coat = scenery.coats[scenery.groups[i].coat];
        const glm::vec3 albedo = mean_entry(coat.tile ? *coat.tile : scenery.pages[i]).albedo;
        usual_level_ += group_areas[i] * level_of(luminance(albedo));
        area += group_areas[i];
        brightest = std::max(brightest, level_of(std::max({albedo.r, albedo.g, albedo.b})));
    }
    usual_level_ = std::max(usual_level_ / area, 4.F);
    // The brightest material keeps a tenth for its relief.
    gain_ = std::clamp(0.9F * (31 + level_offset) / (brightest + level_offset), 1.F, 1.4F);
    brightest_sky_ = std::ranges::max(scenery.sky.irradiance.cells);

    const glm::vec3 sun = scenery.sky.sun_color;
    fields_.sun = to_console(sun);
    fields_.sun_strength = luminance(sun);
    fields_.sky_strength = std::max(ambient / lit_area, 0.03F);
    fields_.first_sun_azimuth = scenery.sky.sun_azimuth;
    fields_.classic_scale = (31 + level_offset) / 255 / gain_;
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

std::vector<Entry> LightBalance::brightened(std::vector<Entry> entries) const {
    for (Entry& entry : entries) {
        const glm::vec3 levels = (levels_of(entry.albedo) + level_offset) * gain_ - level_offset;
        for (int c = 0; c < 3; ++c) entry.albedo[c] = srgb_to_linear(std::min(levels[c] / 31, 1.F));
    }
    return entries;
}

Bytes LightBalance::shades() const {
    Bytes bytes;
    const auto lit_level = [&](float encoded) { return (usual_level_ + level_offset) * encoded - level_offset; };
    for (int i = 0; i < console::light_levels; ++i) {
        bytes.push_back(to_byte(lit_level(encoded_light(i / console::light_unit)) / lit_level(gain_)));
    }
    return bytes;
}

std::vector<std::uint16_t> LightBalance::sky_palettes(const Group& group, const IndexedTexture& texture) const {
    const Coat& coat = scenery_.coats[group.coat];
    const std::vector<Entry> bright = brightened(texture.entries);
    const glm::vec3 mean_normal = mean_entry(texture).normal;
    // A page's entries face too many ways to have a common mean, so its vertices alone carry the sky's direction.
    const float page_sky = fields_.sky_strength / console::page_light(fields_);

    std::vector<std::uint16_t> colors(32);
    for (std::size_t i = 0; i < bright.size(); ++i) {
        const Entry& entry = texture.entries[i];
        const float tile_sky =
            std::max(1 + glm::dot(group.frame * (entry.normal - mean_normal), group.ambient_lean), 0.F);
        const float relief = coat.finish.unlit ? 1 : coat.tile ? tile_sky : page_sky;
        colors[i] = packed_levels(levels_of(relief * bright[i].albedo), entry.opaque);

        const float in_map =
            coat.finish.unlit ? 1 : scenery_.sky.irradiance_facing(group.frame * entry.normal) / brightest_sky_;
        colors[16 + i] =
            packed_levels(glm::vec3(luminance(levels_of(entry.albedo)) * encoded_light(in_map)), entry.opaque);
    }
    return colors;
}

console::VertexLight LightBalance::vertex_light(const FacetCorner& corner, const Coat& coat) const {
    const bool is_unlit = coat.finish.unlit;
    const glm::vec3 ambient = is_unlit ? glm::vec3(1) : scenery_.lights[corner.light].ambient + coat.finish.glow;
    // An unlit page's palette is at full strength, which the viewer's allowance for pages must not add to.
    const float allowance = is_unlit && !coat.tile ? fields_.sky_strength / console::page_light(fields_) : 1;
    // The classic formula multiplies by the irradiance map again.
    const float in_map = is_unlit ? 1 : encoded_light(scenery_.sky.irradiance_facing(corner.normal) / brightest_sky_);
    console::VertexLight light{};
    for (int c = 0; c < 3; ++c) {
        light.normal[c] = static_cast<std::int8_t>(std::lround(127 * corner.normal[c]));
        light.sky[c] = to_byte(std::sqrt(64 * console::light_unit * allowance * ambient[c]) / 255);
        light.tint[c] = to_byte(linear_to_srgb(corner.tint[c]));
        const float level = (usual_level_ + level_offset) * encoded_light(ambient[c] * corner.tint[c]) - level_offset;
        light.classic[c] = to_byte(level / usual_level_ / in_map);
    }
    return light;
}

}  // namespace lambent::n64
