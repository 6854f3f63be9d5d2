#include "n64/scenery/material_light.h"

#include <algorithm>

#include "base/pose.h"
#include "n64/palette.h"
#include "n64/scenery/tiles.h"

namespace lambent::n64 {
namespace {

glm::vec3 encoded(glm::vec3 light) { return glm::pow(light, glm::vec3(1 / level_exponent)); }

// The mean of `term` over the entries, by how much they show, and over the directions at that angle to their mean
// normal.
float mean_around(const IndexedTexture& texture, std::span<const float> shares, glm::vec3 axis, float cosine,
                  const auto& term) {
    const glm::vec3 across = perpendicular_to(axis);
    const float sine = std::sqrt(1 - cosine * cosine);
    float sum = 0, weight = 1e-9F;
    for (int step = 0; step < 16; ++step) {
        const float angle = step * console::pi / 8;
        const glm::vec3 direction =
            cosine * axis + sine * (std::cos(angle) * across + std::sin(angle) * glm::cross(axis, across));
        for (std::size_t i = 0; i < shares.size(); ++i) {
            sum += shares[i] * term(glm::dot(texture.entries[i].normal, direction));
            weight += shares[i];
        }
    }
    return sum / weight;
}

std::vector<float> shown_shares(const IndexedTexture& texture) {
    std::vector<float> shares = entry_shares(texture);
    for (std::size_t i = 0; i < shares.size(); ++i)
        shares[i] *= encoded_light(luminance(texture.entries[i].albedo) + 1e-4F);
    return shares;
}

}  // namespace

Entry mean_entry(const IndexedTexture& texture) {
    const std::vector<float> shares = entry_shares(texture), shown = shown_shares(texture);
    Entry mean{.normal = glm::vec3(0)};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        mean.albedo += shares[i] * texture.entries[i].albedo;
        mean.normal += shown[i] * texture.entries[i].normal;
    }
    mean.normal = unit_or(mean.normal, {0, 0, 1});
    // Moves towards the most common normal, on which a highlight depends.
    for (int round = 0; round < 3; ++round) {
        glm::vec3 sum{0};
        for (std::size_t i = 0; i < shares.size(); ++i)
            sum += shown[i] * highlight_term(glm::dot(texture.entries[i].normal, mean.normal), 20) *
                   texture.entries[i].normal;
        mean.normal = unit_or(sum, mean.normal);
    }
    return mean;
}

glm::vec3 shade_between(glm::vec3 palette_levels, glm::vec3 shown_levels) {
    // The RDP widens a palette's five bits to eight, and at the end drops three without rounding.
    return (8.F * shown_levels + 4.5F) / (palette_levels * (255.F / 31));
}

std::vector<const IndexedTexture*> textures_of(const Scenery& scenery, int material) {
    if (const std::optional<IndexedTexture>& tile = scenery.materials[material].tile) return {&*tile};
    std::vector<const IndexedTexture*> pages;
    for (std::size_t i = 0; i < scenery.pages.size(); ++i) {
        if (scenery.groups[i].material == material) pages.push_back(&scenery.pages[i]);
    }
    return pages;
}

MaterialLight::MaterialLight(const Scenery& scenery, int material, const console::Scenery& fields, bool has_lamps)
    : material_(scenery.materials[material]),
      usual_light_(material_.finish.unlit ? 1 : fields.sky_strength + 0.25F * fields.sun_strength) {
    glm::vec3 brightest{0};
    const std::vector<const IndexedTexture*> textures = textures_of(scenery, material);
    for (const IndexedTexture* texture : textures) {
        albedo_ += mean_entry(*texture).albedo / static_cast<float>(textures.size());
        for (const Entry& entry : texture->entries) brightest = glm::max(brightest, entry.albedo);
    }
    const auto gain_to = [](float share, glm::vec3 albedo) {
        return share * (31 + level_offset) / (levels_of(albedo) + level_offset);
    };
    // Light needs this much. It may take the room that relief needs above the brightest colour, and may clip a
    // few bright texels. Beyond that, gain only makes the palette's steps finer.
    const float most_light = 0.95F * (fields.sky_strength + fields.sun_strength) + (has_lamps ? 1.F : 0.F);
    const glm::vec3 for_light = encoded(most_light + fields.sun_strength * highlight());
    const glm::vec3 bearable = glm::max(gain_to(0.99F, brightest), gain_to(0.75F, albedo_));
    gain_ = glm::max(glm::min(for_light, bearable), glm::min(gain_to(0.77F, brightest), 2.F * for_light));
    gain_ = glm::max(gain_, 1.F);
}

glm::vec3 MaterialLight::highlight() const { return material_.finish.highlight / glm::max(albedo_, 0.02F); }

glm::vec3 MaterialLight::shade_for(glm::vec3 light) const {
    const glm::vec3 mean = levels_of(albedo_) + level_offset;
    const glm::vec3 level = glm::max(mean * encoded(light) - level_offset, 0.F),
                    stored = glm::clamp(mean * gain_ - level_offset, 1.F, 31.F);
    return shade_between(stored, level);
}

std::vector<Entry> MaterialLight::brightened(std::vector<Entry> entries) const {
    // A level falls a little faster with light than a product does, so the texture's contrast is right in one light
    // only.
    const glm::vec3 mean = levels_of(albedo_), light(usual_light_);
    const glm::vec3 contrast = encoded(light) / (shade_for(light) * (255.F / 248));
    for (Entry& entry : entries) {
        const glm::vec3 levels =
            (mean + level_offset) * gain_ - level_offset + contrast * (levels_of(entry.albedo) - mean);
        for (int c = 0; c < 3; ++c) entry.albedo[c] = srgb_to_linear(std::clamp(levels[c] / 31, 0.F, 1.F));
    }
    return entries;
}

Bytes MaterialLight::shades() const {
    Bytes bytes(3 * console::light_levels);
    for (int i = 0; i < console::light_levels; ++i) {
        const glm::vec3 shade = shade_for(glm::vec3(i / console::light_unit)) * (256.F / 255);
        for (int c = 0; c < 3; ++c) bytes[c * console::light_levels + i] = to_byte(shade[c]);
    }
    return bytes;
}

Bytes MaterialLight::response() const {
    Bytes bytes(512);
    if (material_.finish.unlit) return bytes;
    const IndexedTexture flat{{1, 1}, {{.albedo = glm::vec3(1)}}};
    const IndexedTexture& texture = material_.tile ? *material_.tile : flat;
    const std::vector<float> shares = shown_shares(texture);
    const glm::vec3 axis = mean_entry(texture).normal;
    const float strength = luminance(highlight());
    for (int i = 0; i < 256; ++i) {
        const auto lambert = [](float cosine) { return diffuse_term(cosine, 0); };
        bytes[i] = to_byte(mean_around(texture, shares, axis, std::clamp((i - 127.5F) / 126.5F, -1.F, 1.F), lambert));
        if (strength == 0) continue;
        // The mean as it looks, in which a few bright entries count for less.
        const auto shown = [&](float cosine) {
            return encoded_light(1 + strength * highlight_term(cosine, material_.finish.tightness));
        };
        const float mean = mean_around(texture, shares, axis, 1 - (i + 0.5F) / 508, shown);
        bytes[256 + i] = to_byte((std::pow(mean, level_exponent) - 1) / strength);
    }
    return bytes;
}

}  // namespace lambent::n64
