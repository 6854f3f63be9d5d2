#include "gbc/engines/shared/color/color_scene.h"

#include <atomic>

#include "base/parallel.h"

namespace lambent::gbc {

std::vector<ColorTile> ColorScene::tiles(int view) const {
    std::vector<ColorTile> all = features.tiles(view);
    if (!responses.matter()) return all;
    for (ColorTile& tile : all) {
        for (int i = 0; i < 64; ++i) {
            const Pixel pixel = placement->pixel(view, tile.cell.column * 8 + i % 8, tile.cell.row * 8 + i / 8);
            if (pixel.kind != Pixel::Kind::lit) continue;
            tile.texels[i] = pixel.texel;
            responses.add_to_feature(*pixel.texel, tile.features[i]);
        }
    }
    return all;
}

PaletteFit ColorScene::start_fit(int view, const Strips& strips) const {
    return {tiles(view), strips, placement->cells(view).size() < screen_columns * screen_rows};
}

std::vector<PaletteFit> ColorScene::fit_views(const Strips& strips, const Progress& progress,
                                              const Mirrors& mirrors) const {
    // Each view of a chain starts from the last one's palettes. Longer chains flicker less, and use fewer cores.
    const std::size_t chain = strips.change() ? 1 : 8;
    std::vector<std::optional<PaletteFit>> fitted(placement->views());
    std::vector<int> own, mirrored;
    for (int view = 0; view < placement->views(); ++view) {
        if (placement->first_like(view) == view) (mirrors.original_of(view) ? mirrored : own).push_back(view);
    }
    std::atomic<int> done = 0;
    for_each_index((own.size() + chain - 1) / chain, [&](std::size_t index) {
        for (std::size_t i = index * chain; i < std::min((index + 1) * chain, own.size()); ++i) {
            PaletteFit& fit = fitted[own[i]].emplace(start_fit(own[i], strips));
            fit.improve(i % chain ? &*fitted[own[i - 1]] : nullptr);
            if (!strips.change() && dither == Dither::none) fit.hide_seams();
            progress("fitting palettes", static_cast<double>(++done) / static_cast<double>(own.size()));
        }
    });
    for_each_index(mirrored.size(), [&](std::size_t i) {
        const int view = mirrored[i];
        fitted[view].emplace(start_fit(view, strips)).mirror(*fitted[*mirrors.original_of(view)]);
    });
    for (int view = 0; view < placement->views(); ++view) {
        if (placement->first_like(view) != view) fitted[view] = fitted[placement->first_like(view)];
    }
    std::vector<PaletteFit> fits;
    fits.reserve(fitted.size());
    for (auto& fit : fitted) fits.push_back(std::move(*fit));
    return fits;
}

FittedSwatch ColorScene::swatch(const Feature& centre, const Members& members) const {
    const Swatch rough = features.swatch(centre);
    if (rough.finish.unlit || members.texels.empty()) return {rough, rough};
    return fit_swatch(responses, members, rough, tables.tightnesses());
}

std::vector<std::vector<ColorEntry>> ColorScene::entries_of(std::span<const PaletteFit> fits) const {
    std::vector<std::vector<ColorEntry>> entries(fits.size());
    for_each_index(fits.size(), [&](std::size_t view) {
        const std::vector<Subpalette>& subpalettes = fits[view].subpalettes();
        entries[view].assign(subpalettes.size() * palette_colors, tables.background());
        std::vector<Members> members(entries[view].size());
        std::vector<FeatureMean> means(members.size());
        fits[view].for_each_texel([&](int place, const Feature& feature, const Texel* texel) {
            members[place].texels.push_back(texel);
            means[place].add(feature);
        });
        for (std::size_t palette = 0; palette < subpalettes.size(); ++palette) {
            for (int i = 0; i < subpalettes[palette].count; ++i) {
                const std::size_t place = palette * palette_colors + subpalettes[palette].background + i;
                const Feature& centre = subpalettes[palette].centres[i];
                for (int axis = 0; axis < feature_size && means[place].weight() > 0; ++axis)
                    members[place].shift[axis] = centre[axis] - means[place].mean()[axis];
                entries[view][place] = tables.encode(swatch(centre, members[place]).best);
            }
        }
    });
    return entries;
}

}  // namespace lambent::gbc
