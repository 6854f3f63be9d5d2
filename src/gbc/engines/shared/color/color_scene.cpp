#include "gbc/engines/shared/color/color_scene.h"

#include <atomic>
#include <cmath>
#include <numeric>

#include "base/parallel.h"

namespace lambent::gbc {

PaletteFit ColorScene::start_fit(int view, const Strips& strips) const {
    return {features.tiles(view), strips, placement->cells(view).size() < screen_columns * screen_rows};
}

std::vector<PaletteFit> ColorScene::fit_views(const Strips& strips, const Progress& progress) const {
    std::vector<std::optional<PaletteFit>> fitted(placement->views());
    std::atomic<int> done = 0;
    for_each_index(fitted.size(), [&](std::size_t index) {
        fitted[index].emplace(start_fit(static_cast<int>(index), strips)).improve();
        progress("fitting palettes", static_cast<double>(++done) / placement->views());
    });
    std::vector<PaletteFit> fits;
    fits.reserve(fitted.size());
    for (auto& fit : fitted) fits.push_back(std::move(*fit));
    return fits;
}

std::array<ColorEntry, palette_colors> ColorScene::entries_of(const Subpalette& subpalette) const {
    std::array<ColorEntry, palette_colors> entries;
    entries.fill(tables.background());
    for (int i = 0; i < subpalette.count; ++i)
        entries[i + subpalette.background] = tables.encode(features.swatch(subpalette.centres[i]));
    return entries;
}

Picture ColorScene::exact(const Pose& pose) const {
    const Lighting lighting = tables.presets().at(pose);
    Picture picture(screen_width, screen_height, displayed(*tables.background().fixed, tables.presets().lcd()));
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            const Pixel pixel = placement->pixel(pose.view, x + pose.scroll.x, y + pose.scroll.y);
            if (pixel.kind == Pixel::Kind::empty) continue;
            const auto [point, finish] = features.exact(pixel);
            picture(x, y) = to_rgb8(pixel.kind == Pixel::Kind::lit ? shade(point.albedo, point.normal, finish, lighting)
                                    : pixel.kind == Pixel::Kind::unlit ? pixel.texel->albedo
                                                                       : glm::vec3(1));
        }
    }
    return picture;
}

// Each of 64 lights falls on one view, or one part of a map, in turn.
double ColorScene::relit_psnr(const Prediction& predict) const {
    const std::vector<glm::vec3> lights = fibonacci_directions(64);
    std::vector<double> errors(lights.size()), counts(lights.size());
    for_each_index(lights.size(), [&](std::size_t i) {
        const glm::ivec2 scroll = glm::ivec2(placement->width() - screen_width, placement->height() - screen_height) *
                                  glm::ivec2(i % 8, i / 8) / 7;
        const Pose pose{static_cast<int>(i * 37 % placement->views()), LightAngles::towards(lights[i]), 0, scroll};
        const Lighting lighting = tables.presets().at(pose);
        const Grid<Color15> picture = predict(pose);
        for (const Cell cell : placement->cells(pose.view)) {
            // Every fifth pixel, in a pattern that no dither shares, is plenty.
            for (int place = static_cast<int>(i % 5); place < 64; place += 5) {
                const int x = 8 * cell.column + place % 8, y = 8 * cell.row + place / 8;
                const Pixel pixel = placement->pixel(pose.view, x, y);
                if (pixel.kind != Pixel::Kind::lit || !picture.contains(x - scroll.x, y - scroll.y)) continue;
                const auto [point, finish] = features.exact(pixel);
                const Rgb8 exact = to_rgb8(shade(point.albedo, point.normal, finish, lighting));
                const Rgb8 shown = displayed(picture(x - scroll.x, y - scroll.y), tables.presets().lcd());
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
