#include "gbc/engines/shared/color/tiled_views.h"

#include <map>

#include "base/parallel.h"

namespace lambent::gbc {

Bytes tile_bytes(std::span<const TilePixels> tiles) {
    Bytes bytes(tiles.size() * block_size);
    for (std::size_t pixel = 0; pixel < 64 * tiles.size(); ++pixel) {
        const int number = tiles[pixel / 64][pixel % 64];
        for (const int plane : {0, 1}) bytes[pixel / 8 * 2 + plane] |= (number >> plane & 1) << (7 - pixel % 8);
    }
    return bytes;
}

TiledViews::TiledViews(std::span<const PaletteFit> fits, Dither dither, Video video, Mirrors mirrors)
    : mirrors_(std::move(mirrors)), tiles_(fits.size()) {
    std::vector<std::vector<TilePixels>> by_cell(fits.size());
    std::vector<std::vector<CellUse>> uses(fits.size());
    for_each_index(fits.size(), [&](std::size_t view) {
        const std::optional<int> original = mirrors_.original_of(static_cast<int>(view));
        const PaletteFit& fit = fits[original.value_or(view)];
        std::map<TilePixels, int> first_like;
        for (std::size_t t = 0; t < fit.tiles().size(); ++t) {
            const TilePixels& pixels = by_cell[view].emplace_back(fit.pixels(t, dither));
            const Cell cell = fit.tiles()[t].cell;
            uses[view].push_back({original ? mirrors_.across(cell) : cell,
                                  first_like.try_emplace(pixels, t).first->second, fit.palette_of(t),
                                  original.has_value()});
        }
    });
    layout_.emplace(uses, video == Video::exclusive ? std::optional(0) : std::nullopt);
    for (std::size_t view = 0; view < fits.size(); ++view) {
        for (const auto& band : layout_->view(static_cast<int>(view)).tiles) {
            for (const int tile : band) tiles_[view].push_back(by_cell[view][tile]);
        }
    }
}

TileSource TiledViews::source() const {
    TileSource source;
    for (const auto& tiles : tiles_) source.by_view.push_back(tile_bytes(tiles));
    return source;
}

std::vector<Transfer> TiledViews::transfers(int view, const Screen& screen) const {
    std::vector<Transfer> transfers = screen.map_transfers(view);
    std::span<const TilePixels> tiles = tiles_[view];
    for (int band = 0; band < bands; ++band) {
        const std::size_t count = layout_->view(view).tiles[band].size();
        transfers.push_back(
            {static_cast<Target>(band), 0, static_cast<int>(count), {}, tile_bytes(tiles.first(count))});
        tiles = tiles.subspan(count);
    }
    return transfers;
}

Grid<Color15> TiledViews::picture(int view, const Strips& strips, std::span<const Color15> colors) const {
    Grid<Color15> screen(screen_width, screen_height);
    for (int y = 0; y < screen_height; ++y) {
        for (int column = 0; column < screen_columns; ++column) {
            const auto [tile, palette, flipped] = layout_->look_up(view, {column, y / 8});
            for (int x = 0; x < 8; ++x) {
                const int number = tile < 0 ? 0 : tiles_[view][tile][y % 8 * 8 + (flipped ? 7 - x : x)];
                screen(8 * column + x, y) = colors[strips.at(y, palette) * palette_colors + number];
            }
        }
    }
    return screen;
}

}  // namespace lambent::gbc
