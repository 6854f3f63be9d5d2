#include "gbc/engines/shared/color/features.h"

#include <algorithm>
#include <cmath>

namespace lambent::gbc {
namespace {

// How far apart glow and highlights set two pixels. Larger scales spend colours on them that albedo and normals lose.
constexpr float glow_scale = 0.4F;
constexpr float gloss_scale = 0.2F;
// Keeps kinds of highlight with equal strength apart.
constexpr float gloss_kind_step = 0.01F;
constexpr float faintest_glow = 0.02F;
// An unlit pixel lies beyond any glow.
constexpr float unlit_glow = 4;
// More keeps small areas of colour, and leaves fewer entries for shape.
constexpr float hue_stress = 1.3F;
// Unlit parts with so few colours were drawn, and any change in them shows. More stress takes entries from lit parts.
constexpr std::size_t most_inks = 256;
constexpr float ink_stress = 2;

Feature with_hue_scaled(Feature feature, float scale) {
    for (int axis = first_color_axis + 1; axis < LitSpace::dimensions; ++axis) feature[axis] *= scale;
    return feature;
}

}  // namespace

Feature stressed(Feature feature) { return with_hue_scaled(feature, hue_stress); }
Feature unstressed(Feature feature) { return with_hue_scaled(feature, 1 / hue_stress); }

std::vector<float> table_tightnesses(std::span<const Gloss> glosses) {
    if (glosses.empty()) return {};
    constexpr int tables = 4;
    const auto [widest, tightest] = std::ranges::minmax(glosses, {}, &Gloss::tightness);
    // An entry of many normals needs a highlight about this wide, whatever its material.
    const float least = std::min(10.F, widest.tightness / 2);
    std::vector<float> tightnesses(tables);
    for (int i = 0; i < tables; ++i)
        tightnesses[i] =
            tightest.tightness * std::pow(least / tightest.tightness, static_cast<float>(i) / (tables - 1));
    return tightnesses;
}

int nearest_tightness(std::span<const float> tightnesses, float wanted) {
    const auto ratio = [&](float tightness) { return std::max(tightness / wanted, wanted / tightness); };
    return static_cast<int>(std::ranges::min_element(tightnesses, {}, ratio) - tightnesses.begin());
}

FeatureSpace::FeatureSpace(const Placement& placement, const Lighting& lighting)
    : placement_(&placement), space_(LightRange::hemisphere), glosses_(placement.subject(), lighting) {
    const auto& materials = placement.subject().materials;
    if (std::ranges::none_of(materials, [](const Material& material) { return material.finish.unlit; })) return;
    std::vector<glm::vec3> colors;
    for (int view = 0; view < placement.views(); ++view) {
        for (const Cell cell : placement.cells(view)) {
            for (int i = 0; i < 64; ++i) {
                const Pixel pixel = placement.pixel(view, cell.column * 8 + i % 8, cell.row * 8 + i / 8);
                if (pixel.kind != Pixel::Kind::unlit && pixel.kind != Pixel::Kind::outline) continue;
                const glm::vec3 color = exact(pixel).point.albedo;
                if (std::ranges::count(colors, color) == 0) colors.push_back(color);
                if (colors.size() > most_inks) return;
            }
        }
    }
    for (const glm::vec3 color : colors) inks_.push_back({color, unlit_feature(color, ink_stress)});
}

Feature FeatureSpace::unlit_feature(glm::vec3 color, float stress) const {
    Feature feature{};
    std::ranges::copy(space_.feature(color, LitPoint{}.normal), feature.begin());
    feature = stressed(feature);
    for (float& coordinate : feature) coordinate *= stress;
    feature[glow_axis] = glow_scale * unlit_glow;
    return feature;
}

float FeatureSpace::gloss_coordinate(int gloss) const {
    return gloss < 0 ? 0 : gloss_scale * glosses()[gloss].strength + gloss_kind_step * static_cast<float>(gloss + 1);
}

Swatch FeatureSpace::exact(const Pixel& pixel) const {
    if (pixel.kind == Pixel::Kind::outline) return {{glm::vec3(1)}, {.unlit = true}};
    const Texel& texel = *pixel.texel;
    const Finish& finish = placement_->subject().materials[texel.material].finish;
    if (finish.unlit) return {{texel.albedo}, finish};
    return {{texel.albedo * texel.occlusion, texel.normal}, finish};
}

std::vector<ColorTile> FeatureSpace::tiles(int view) const {
    std::vector<ColorTile> tiles;
    tiles.reserve(placement_->cells(view).size());
    for (const Cell cell : placement_->cells(view)) {
        ColorTile& tile = tiles.emplace_back(ColorTile{cell});
        for (int i = 0; i < 64; ++i) {
            const Pixel pixel = placement_->pixel(view, cell.column * 8 + i % 8, cell.row * 8 + i / 8);
            if (pixel.kind == Pixel::Kind::empty) continue;
            tile.covered |= std::uint64_t{1} << i;
            const auto [point, finish, response, centre] = exact(pixel);
            Feature& feature = tile.features[i];
            if (finish.unlit) {
                feature = unlit_feature(point.albedo, inks_.empty() ? 1 : ink_stress);
                continue;
            }
            std::ranges::copy(space_.feature(point.albedo, point.normal), feature.begin());
            feature = stressed(feature);
            feature[glow_axis] = glow_scale * std::min(finish.glow, 1.F);
            feature[gloss_axis] = gloss_coordinate(glosses_.of_material(pixel.texel->material));
        }
    }
    return tiles;
}

bool FeatureSpace::is_unlit(const Feature& feature) { return feature[glow_axis] > glow_scale * unlit_glow / 2; }

Swatch FeatureSpace::swatch(const Feature& feature) const {
    // The mean of two inks would be a colour that the art does not have.
    if (is_unlit(feature) && !inks_.empty()) {
        const auto distance = [&](const Ink& ink) { return distance_squared(ink.feature, feature); };
        return {{std::ranges::min_element(inks_, {}, distance)->color}, {.unlit = true, .highlight = 0}};
    }
    const Feature plain = unstressed(feature);
    Swatch swatch{space_.point(std::span(plain).first(LitSpace::dimensions)), {.highlight = 0}};
    const float glow = feature[glow_axis] / glow_scale;
    swatch.finish.unlit = is_unlit(feature);
    // A few stray unlit pixels must not make a whole colour glow.
    const auto& materials = placement_->subject().materials;
    float brightest_glow = 0;
    for (const Material& material : materials) brightest_glow = std::max(brightest_glow, material.finish.glow);
    swatch.finish.glow = glow < faintest_glow ? 0 : std::min(glow, brightest_glow);

    int nearest = -1;
    const auto distance = [&](int gloss) { return std::abs(gloss_coordinate(gloss) - feature[gloss_axis]); };
    for (int gloss = 0; gloss < std::ssize(glosses()); ++gloss)
        nearest = distance(gloss) < distance(nearest) ? gloss : nearest;
    if (nearest >= 0)
        std::tie(swatch.finish.highlight, swatch.finish.tightness) =
            std::pair(glosses()[nearest].strength, glosses()[nearest].tightness);
    return swatch;
}

}  // namespace lambent::gbc
