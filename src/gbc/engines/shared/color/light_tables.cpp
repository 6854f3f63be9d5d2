#include "gbc/engines/shared/color/light_tables.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gbc/engines/shared/color/darkness.h"

namespace lambent::gbc {
namespace {

// These limits keep every sum under LightTables::brightest, and every product within a byte.
constexpr float brightest_light = 2.5F;
constexpr float brightest_constant = 1.5F;
constexpr int darkest_light = 140;
constexpr int darkest_albedo = 255 - darkest_light;
// The other terms are divided by the output's scale, so a smaller one would push them past their limits.
constexpr float least_output_scale = 0.25F;
// Less glow and rim light than this is not worth a look-up for each channel.
constexpr float faintest_constant = 0.004F;

int darkness_of(float light, float most, int darkest) {
    return darkness_of_share(std::min(light, most) / LightTables::brightest, darkest);
}

glm::vec3 shares_of(const std::array<int, 3>& darkness) {
    return {share_of_darkness(darkness[0]), share_of_darkness(darkness[1]), share_of_darkness(darkness[2])};
}

glm::vec3 brightest_albedo(const Subject& subject) {
    glm::vec3 most{0.01F};
    for (const Surface& view : subject.views) {
        for (const Texel& texel : view.cells) most = subject.is_lit(texel) ? glm::max(most, texel.albedo) : most;
    }
    return most;
}

// The two axes' sum fits a byte.
Bytes gloss_table(float tightness) {
    Bytes table;
    for (int i = 0; i < 256; ++i) table.push_back(darkness_of_share(gloss_falloff({1, tightness}, i), 127));
    return table;
}

}  // namespace

LightTables::LightTables(const Presets& presets, const Subject& subject, const std::vector<Gloss>& glosses)
    : presets_(&presets), tightnesses_(table_tightnesses(glosses)), sums_(darkness_sums()) {
    if (glosses.empty() && presets[0].rim == glm::vec3(0))
        full_albedo_ = unmixed(brightest_albedo(subject), presets.lcd());
    full_albedo_ =
        glm::max(full_albedo_, subject.has_albedo ? std::max({full_albedo_.r, full_albedo_.g, full_albedo_.b}) : 0.01F);
    for (int preset = 0; preset < presets.size(); ++preset) preset_tables_.push_back(make_preset_tables(preset));
    for (const float tightness : tightnesses_) gloss_tables_.push_back(gloss_table(tightness));
}

// A highlight is one number for all channels, so the light's colour goes into the output tables.
glm::vec3 LightTables::output_scale(int preset) const {
    if (has_environment()) return presets_->tint(preset) * full_albedo_;
    return tightnesses_.empty() ? full_albedo_ : glm::max((*presets_)[preset].lights[0].color, least_output_scale);
}

Bytes LightTables::make_preset_tables(int preset) const {
    const Lighting& lighting = (*presets_)[preset];
    const glm::vec3 scale = output_scale(preset);
    Bytes tables(preset_size);
    const auto put_light = [&](int page, int index, glm::vec3 light) {
        for (int channel = 0; channel < 3; ++channel) {
            tables[(page + channel) * 256 + index] = darkness_of(light[channel], brightest_light, darkest_light);
        }
    };
    for (int i = 0; has_environment() && i < EnvironmentCell::table_size; ++i) {
        put_light(light_page + i / 256 * 3, i % 256, EnvironmentCell::light_at(*lighting.environment, i));
    }
    for (int value = 0; value < 256; ++value) {
        for (int light = 0; light < lights(); ++light) {
            const float diffuse = diffuse_term(cosine_of_value(value), lighting.toon_bands);
            const glm::vec3 arriving =
                lighting.lights[light].color * diffuse + (light == 0 ? lighting.ambient : glm::vec3(0));
            put_light(light == 0 ? light_page : second_light_page, value, arriving * full_albedo_ / scale);
        }
        const glm::vec3 color = scale * brightest * share_of_darkness(value);
        const int green = channel_level(color.g, presets_->lcd());
        const std::array bits{channel_level(color.r, presets_->lcd()), green << 5 & 255, green >> 3,
                              channel_level(color.b, presets_->lcd()) << 2};
        for (int page = 0; page < 4; ++page) tables[(output_page + page) * 256 + value] = bits[page];
    }
    return tables;
}

ColorEntry LightTables::background() const { return {nearest_color(presets_->background(), presets_->lcd())}; }

ColorEntry LightTables::encode(const Swatch& swatch) const {
    const auto& [albedo, normal] = swatch.point;
    if (swatch.finish.unlit) return {nearest_color(albedo, presets_->lcd())};
    const Lighting& lighting = (*presets_)[0];
    ColorEntry entry{.normal = LatticePoint::near(swatch.response.value_or(glm::vec4(normal, 0)))};
    if (has_environment()) entry.cell = EnvironmentCell::of(*lighting.environment, normal);

    const glm::vec3 shares = unmixed(albedo, presets_->lcd()) / full_albedo_;
    const glm::vec3 constant =
        unmixed(albedo * swatch.finish.glow + lighting.rim * rim_term(normal.z), presets_->lcd());
    const bool has_constant = std::max({constant.r, constant.g, constant.b}) > faintest_constant;
    if (has_constant) entry.constant.emplace();
    for (int channel = 0; channel < 3; ++channel) {
        // One step is under a level of five bits, and none needs no instruction.
        entry.albedo[channel] = darkness_of_share(shares[channel], darkest_albedo);
        if (entry.albedo[channel] == 1) entry.albedo[channel] = 0;
        if (has_constant)
            (*entry.constant)[channel] =
                darkness_of(constant[channel] / output_scale(0)[channel], brightest_constant, 255);
    }

    if (swatch.finish.highlight > 0 && !tightnesses_.empty() && (swatch.highlight_centre || may_shine(normal))) {
        entry.gloss = nearest_tightness(tightnesses_, swatch.finish.tightness);
        entry.peak = darkness_of(swatch.finish.highlight, 1, 255);
        entry.place = gloss_place({swatch.highlight_centre.value_or(glm::vec2(normal)), 0});
    }
    return entry;
}

glm::vec3 LightTables::albedo_of(const ColorEntry& entry) const { return full_albedo_ * shares_of(entry.albedo); }

glm::vec3 LightTables::constant_of(const ColorEntry& entry) const {
    return output_scale(0) * brightest * shares_of(entry.constant.value_or(std::array{255, 255, 255}));
}

int LightTables::add(int darkness, int other) const { return (other + sums_[(darkness - other) >> 1 & 255]) & 255; }

Color15 LightTables::shade(const ColorEntry& entry, const Pose& pose) const {
    if (entry.fixed) return *entry.fixed;
    const Bytes& tables = preset_tables_[pose.preset];
    int index = light_page * 256 + entry.normal.value(light_steps(pose.light));
    if (has_environment())
        index = (light_page + 3 * entry.cell.page()) * 256 + entry.cell.index_in_page(pose.light.azimuth);
    const int second_index =
        lights() > 1 ? second_light_page * 256 + entry.normal.value(light_steps(presets_->second_light(pose.light)))
                     : 0;
    int highlight = entry.peak;
    if (entry.gloss >= 0) {
        const GlossPlace half = half_vector_place(pose.light);
        for (const int axis : {0, 1}) highlight += gloss_tables_[entry.gloss][(half[axis] - entry.place[axis]) & 255];
    }

    std::array<int, 3> darkness{};
    for (int channel = 0; channel < 3; ++channel) {
        int& amount = darkness[channel] = tables[index + 256 * channel];
        if (lights() > 1) amount = add(tables[second_index + 256 * channel], amount);
        amount += entry.albedo[channel];
        if (entry.gloss >= 0) amount = add(amount, std::min(highlight, 255));
        if (entry.constant) amount = add(amount, (*entry.constant)[channel]);
    }
    const auto bits = [&](int page, int channel) { return tables[(output_page + page) * 256 + darkness[channel]]; };
    return bits(0, 0) | bits(1, 1) | (bits(2, 1) | bits(3, 2)) << 8;
}

}  // namespace lambent::gbc
