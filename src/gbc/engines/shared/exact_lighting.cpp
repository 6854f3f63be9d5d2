#include "gbc/engines/shared/exact_lighting.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "base/parallel.h"
#include "light/shadows.h"

namespace lambent::gbc {

ExactLighting::ExactLighting(const Placement& placement, const Presets& presets)
    : placement_(&placement),
      presets_(&presets),
      background_(nearest_color(presets.background(), presets.lcd())),
      color_([subject = &placement.subject()](const Pixel& pixel, const Pose&, const Lighting& lighting) {
          return pixel.kind == Pixel::Kind::outline ? glm::vec3(1) : shade(*subject, *pixel.texel, lighting);
      }) {}

ExactLighting::ExactLighting(const Placement& placement, const Presets& presets, const Ramp& ramp, const Curves& curves,
                             const Tints& tints)
    : ExactLighting(placement, presets) {
    if (tints.follow_the_light()) return;
    background_ = tints.palettes()[0][0];
    std::array<glm::vec3, 4> shades;
    for (int i = 0; i < 4; ++i) shades[i] = to_linear(displayed(tints.palettes()[0][i], presets.lcd()));
    color_ = [=](const Pixel& pixel, const Pose& pose, const Lighting&) {
        if (pixel.kind == Pixel::Kind::outline) return shades[3];
        const Texel& texel = *pixel.texel;
        if (pixel.kind == Pixel::Kind::unlit) return shades[tints.unlit_shade(texel, 0)];
        const float place = curves.place(tints.response(texel, 0), curves.glosses().of_material(texel.material),
                                         pose.light.direction(), pose.light.azimuth);
        const float level = std::clamp((place - ramp.cosine_of(0)) / (ramp.cosine_of(1) - ramp.cosine_of(0)), 0.F, 3.F);
        const int below = std::min(static_cast<int>(level), 2);
        return glm::mix(shades[below], shades[below + 1], level - static_cast<float>(below));
    };
}

Picture ExactLighting::picture(const Pose& pose) const {
    const Lighting lighting = presets_->at(pose);
    Picture picture(screen_width, screen_height, displayed(background_, presets_->lcd()));
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            const Pixel pixel = placement_->pixel(pose.view, x + pose.scroll.x, y + pose.scroll.y);
            if (pixel.kind != Pixel::Kind::empty) picture(x, y) = to_rgb8(color_(pixel, pose, lighting));
        }
    }
    return picture;
}

// Each of 64 lights falls on one view, or one part of a map, in turn.
double ExactLighting::relit_psnr(const BuiltEngine& engine) const {
    const std::vector<glm::vec3> lights = fibonacci_directions(64);
    std::vector<double> errors(lights.size()), counts(lights.size());
    // A prime that does not divide the number of views reaches them all.
    const std::size_t stride = placement_->views() % 37 != 0 ? 37 : 41;
    for_each_index(lights.size(), [&](std::size_t i) {
        const glm::ivec2 scroll = glm::ivec2(placement_->width() - screen_width, placement_->height() - screen_height) *
                                  glm::ivec2(i % 8, i / 8) / 7;
        Pose pose{static_cast<int>(i * stride % placement_->views()), LightAngles::towards(lights[i]), 0, scroll};
        if (!engine.code.light_rises) pose.light.zenith = engine.code.zenith;
        const Lighting lighting = presets_->at(pose);
        const Grid<Color15> picture = engine.predict(pose);
        for (const Cell cell : placement_->cells(pose.view)) {
            // Every fifth pixel, in a pattern that no dither shares, is plenty.
            for (int place = static_cast<int>(i % 5); place < 64; place += 5) {
                const int x = 8 * cell.column + place % 8, y = 8 * cell.row + place / 8;
                const Pixel pixel = placement_->pixel(pose.view, x, y);
                if (pixel.kind != Pixel::Kind::lit || !picture.contains(x - scroll.x, y - scroll.y)) continue;
                const Rgb8 exact = to_rgb8(color_(pixel, pose, lighting));
                const Rgb8 shown = displayed(picture(x - scroll.x, y - scroll.y), presets_->lcd());
                for (const int error : {exact.r - shown.r, exact.g - shown.g, exact.b - shown.b})
                    errors[i] += error * error;
                counts[i] += 3;
            }
        }
    });
    const double mean =
        std::reduce(errors.begin(), errors.end()) / std::max(std::reduce(counts.begin(), counts.end()), 1.0);
    return 10 * std::log10(255.0 * 255 / std::max(mean, 1e-2));
}

}  // namespace lambent::gbc
