#include "gbc/color/tiled_views.h"

#include <map>

#include "base/parallel.h"

namespace lambent::gbc {

Bytes tile_bytes(const TilePixels& pixels) {
    Bytes bytes(block_size);
    for (int pixel = 0; pixel < 64; ++pixel) {
        for (const int plane : {0, 1}) bytes[pixel / 8 * 2 + plane] |= (pixels[pixel] >> plane & 1) << (7 - pixel % 8);
    }
    return bytes;
}

TiledViews::TiledViews(std::span<const PaletteFit> fits, Dither dither) : tiles_(fits.size()) {
    std::vector<std::vector<TilePixels>> by_cell(fits.size());
    std::vector<std::vector<CellUse>> uses(fits.size());
    for_each_index(fits.size(), [&](std::size_t view) {
        const PaletteFit& fit = fits[view];
        std::map<TilePixels, int> first_like;
        for (std::size_t t = 0; t < fit.tiles().size(); ++t) {
            const TilePixels& pixels = by_cell[view].emplace_back(fit.pixels(t, dither));
            uses[view].push_back(
                {fit.tiles()[t].cell, first_like.try_emplace(pixels, t).first->second, fit.palette_of(t)});
        }
    });
    layout_.emplace(uses, 0);
    for (std::size_t view = 0; view < fits.size(); ++view) {
        for (const auto& band : layout_->view(static_cast<int>(view)).tiles) {
            for (const int tile : band) tiles_[view].push_back(by_cell[view][tile]);
        }
    }
}

std::vector<Transfer> TiledViews::transfers(int view) const {
    std::vector<Transfer> transfers = layout_->map_transfers(view);
    auto tile = tiles_[view].begin();
    for (int band = 0; band < bands; ++band) {
        Transfer& transfer = transfers.emplace_back(Transfer{static_cast<Target>(band)});
        for (; transfer.blocks < std::ssize(layout_->view(view).tiles[band]); ++transfer.blocks) {
            const Bytes bytes = tile_bytes(*tile++);
            transfer.data.insert(transfer.data.end(), bytes.begin(), bytes.end());
        }
    }
    return transfers;
}

Grid<Color15> TiledViews::picture(int view, const Strips& strips, std::span<const Color15> colors) const {
    Grid<Color15> screen(screen_width, screen_height);
    for (int y = 0; y < screen_height; ++y) {
        for (int column = 0; column < screen_columns; ++column) {
            const auto [tile, palette] = layout_->look_up(view, {column, y / 8});
            for (int x = 0; x < 8; ++x) {
                const int number = tile < 0 ? 0 : tiles_[view][tile][y % 8 * 8 + x];
                screen(8 * column + x, y) = colors[strips.at(y, palette) * palette_colors + number];
            }
        }
    }
    return screen;
}

}  // namespace lambent::gbc
