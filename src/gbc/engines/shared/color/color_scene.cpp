#include "gbc/engines/shared/color/color_scene.h"

#include <atomic>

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

}  // namespace lambent::gbc
