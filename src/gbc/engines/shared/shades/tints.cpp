#include "gbc/engines/shared/shades/tints.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "cluster/kmeans.h"

namespace lambent::gbc {
namespace {

using FourColors = std::array<Rgb8, 4>;
constexpr FourColors classic_colors{{{0x22, 0x19, 0x20}, {0x59, 0x41, 0x56}, {0x77, 0x55, 0x7C}, {0xFF, 0xFF, 0xFF}}};
// Even steps of lightness, from a cool shadow to a warm light.
constexpr FourColors standard_colors{{{0x18, 0x14, 0x28}, {0x5C, 0x3C, 0x64}, {0xC4, 0x74, 0x6C}, {0xFF, 0xDC, 0xA8}}};

// Even black keeps this much of its shading, or it would lose its shape.
constexpr float darkest_share = 0.4F;

glm::vec3 dimmed_albedo(const Texel& texel) { return texel.albedo * texel.occlusion; }

// The colour of a tile's brighter pixels, roughly as sRGB: darker ones can use lower shades, but not the reverse.
std::pair<glm::vec3, float> cell_color(const Placement& placement, int view, Cell cell) {
    glm::vec3 sum{0};
    float weights = 0, pixels = 0;
    for (int i = 0; i < 64; ++i) {
        const Pixel pixel = placement.pixel(view, 8 * cell.column + i % 8, 8 * cell.row + i / 8);
        if (pixel.kind != Pixel::Kind::lit && pixel.kind != Pixel::Kind::unlit) continue;
        const float weight = 0.01F + luminance(pixel.texel->albedo);
        sum += glm::sqrt(pixel.texel->albedo) * weight;
        weights += weight;
        pixels += 1;
    }
    return {pixels > 0 ? sum / weights : glm::vec3(1), pixels};
}

// What the lighting model makes of an albedo at a place on the ramp.
ColorTerms terms_at(float place, glm::vec3 albedo, const Ramp& ramp, const Curves& curves, const Lighting& lighting) {
    if (curves.environment()) return {.albedo = albedo, .diffuse = curves.environment_light_near(place)};
    const float cosine = ramp.cosine_of(0) + (place - ramp.cosine_of(0)) / curves.diffuse_share();
    return {.albedo = albedo,
            .diffuse = glm::vec3(diffuse_term(cosine, lighting.toon_bands)),
            .highlight = cosine > 1 ? curves.strongest_highlight() : 0};
}

glm::vec3 color_of(const ColorTerms& terms, const Presets& presets, int preset) {
    if (presets[preset].environment) return terms.albedo * terms.diffuse * presets.tint(preset);
    const glm::vec3 light = presets[preset].lights[0].color;
    return terms.albedo * (presets[preset].ambient + light * terms.diffuse) + light * terms.highlight;
}

// For a shade whose colour was given: the albedo that has this colour in the export's own light.
ColorTerms terms_showing(glm::vec3 color, float cosine, const OwnLight& own) {
    const auto with_share = [&](float share) {
        return ColorTerms{.albedo = color / glm::max(own.ambient + own.light * share, 1e-3F),
                          .diffuse = glm::vec3(share)};
    };
    const ColorTerms terms = with_share(std::clamp(cosine, 0.F, 1.F));
    return std::max({terms.albedo.r, terms.albedo.g, terms.albedo.b}) > 1 ? with_share(1) : terms;
}

}  // namespace

Tints::Tints(const Placement& placement, const Ramp& ramp, const Curves& curves, const Presets& presets,
             const Project& project, int most_tints)
    : placement_(&placement), black_cosine_(ramp.cosine_of(0)), diffuse_share_(curves.diffuse_share()) {
    const bool classic = project.light.look == Look::classic;
    const bool has_albedo = placement.subject().has_albedo && !classic;
    lit_colors_ = !project.gbc.colors && !classic &&
                  (has_albedo || curves.environment() || project.light.color || project.light.ambient);
    if (has_albedo || lit_colors_) choose_albedos(lit_colors_ && has_albedo ? most_tints : 1);
    if (!classic) rim_ = luminance(presets[0].rim);
    palettes_.own_light = OwnLight::of(presets);
    if (!lit_colors_) {
        FourColors colors = project.gbc.colors.value_or(classic ? classic_colors : standard_colors);
        colors[0] = project.light.background.value_or(colors[0]);
        auto& palette = palettes_.by_preset.emplace_back();
        for (const Rgb8 color : colors) palette.push_back(nearest_color(to_linear(color), presets.lcd()));
        palettes_.terms.push_back({palette[0]});
        for (int shade_number = 1; shade_number < 4; ++shade_number) {
            palettes_.terms.push_back(
                terms_showing(to_linear(colors[shade_number]), ramp.cosine_of(shade_number), palettes_.own_light));
        }
        return;
    }
    // Toon bands are in the tables of spans, so the preset that only changes those is left out.
    for (int preset = 0; preset < presets.size() && presets[preset].toon_bands == presets[0].toon_bands; ++preset) {
        auto& palette = palettes_.by_preset.emplace_back();
        for (const glm::vec3 albedo : albedos_) {
            palette.push_back(nearest_color(presets.background(), presets.lcd()));
            if (preset == 0) palettes_.terms.push_back({palette.back()});
            for (int shade_number = 1; shade_number < 4; ++shade_number) {
                const ColorTerms terms = terms_at(ramp.cosine_of(shade_number), albedo, ramp, curves, presets[preset]);
                palette.push_back(nearest_color(color_of(terms, presets, preset), presets.lcd()));
                if (preset == 0) palettes_.terms.push_back(terms);
            }
        }
    }
}

void Tints::choose_albedos(int count) {
    std::vector<float> colors, weights;
    for (int view = 0; view < placement_->views(); ++view) {
        for (const Cell cell : placement_->cells(view)) {
            const auto [color, pixels] = cell_color(*placement_, view, cell);
            colors.insert(colors.end(), {color.r, color.g, color.b});
            weights.push_back(pixels + 0.01F);
        }
    }
    const Clusters clusters = kmeans({colors, 3}, count, {.weights = weights});
    for (std::size_t i = 0; i < clusters.centres.size(); i += 3) {
        const glm::vec3 color(clusters.centres[i], clusters.centres[i + 1], clusters.centres[i + 2]);
        albedos_.push_back(color * color);
    }
    auto label = clusters.labels.begin();
    for (int view = 0; view < placement_->views(); ++view) {
        auto& tints = by_cell_.emplace_back(screen_columns, screen_rows);
        for (const Cell cell : placement_->cells(view)) tints(cell.column, cell.row) = *label++;
    }
}

int Tints::unlit_shade(const Texel& texel, int tint) const {
    const float full = !lit_colors_ ? 1 : std::max(luminance(albedos_[tint]), 1e-3F);
    return static_cast<int>(std::lround(3 * linear_to_srgb(std::min(luminance(texel.albedo) / full, 1.F))));
}

// The eye does not move, so glow and rim light only raise a pixel's place on the ramp.
glm::vec4 Tints::response(const Texel& texel, int tint) const {
    const float raised = placement_->subject().materials[texel.material].finish.glow + rim_ * rim_term(texel.normal.z);
    float share = 1;
    if (!albedos_.empty()) {
        const float full = std::max(luminance(albedos_[tint]), 1e-3F);
        share = std::clamp(std::sqrt(luminance(dimmed_albedo(texel)) / full), darkest_share, 1.F);
    }
    share *= diffuse_share_;
    const glm::vec4 lit{texel.normal * share, black_cosine_ * (1 - share)};
    return raised > 0 ? glm::mix(lit, glm::vec4(0, 0, 0, 1), std::min(raised, 1.F)) : lit;
}

}  // namespace lambent::gbc
