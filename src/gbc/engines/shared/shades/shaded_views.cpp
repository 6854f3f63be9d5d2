#include "gbc/engines/shared/shades/shaded_views.h"

#include <string_view>
#include <unordered_map>

#include "base/parallel.h"

namespace lambent::gbc {
namespace {

using ShadeTile = std::array<ShadeRow, 8>;

ShadeTile read_tile(const Placement& placement, int view, Cell cell, const Ramp& ramp, const Curves& curves,
                    const Tints& tints, int tint) {
    ShadeTile tile;
    for (int y = 0; y < 8; ++y) {
        ShadeRow& row = tile[y];
        for (int x = 0; x < 8; ++x) {
            const Pixel pixel = placement.pixel(view, cell.column * 8 + x, cell.row * 8 + y);
            if (pixel.kind == Pixel::Kind::outline) row.fixed |= planes_of(3, x);
            if (pixel.kind == Pixel::Kind::unlit) row.fixed |= planes_of(tints.unlit_shade(*pixel.texel, tint), x);
            if (pixel.kind != Pixel::Kind::lit) continue;
            row.lit |= pixel_bit(x);
            const glm::vec4 response = tints.response(*pixel.texel, tint);
            for (int axis = 0; axis < 4; ++axis) row.responses[axis][x] = response[axis];
            row.glosses[x] = static_cast<std::int8_t>(
                may_shine(pixel.texel->normal) ? curves.glosses().of_material(pixel.texel->material) : Glosses::none);
            row.curved |= curves.environment() || row.glosses[x] != Glosses::none;
        }
        if (row.lit) row.phase = ramp.phase(cell.column, cell.row * 8 + y);
    }
    return tile;
}

struct ViewTiles {
    std::vector<ShadeTile> tiles;
    std::vector<CellUse> uses;
};

ViewTiles read_view(const Placement& placement, int view, const Ramp& ramp, const Curves& curves, const Tints& tints) {
    // By column, so that each tile's top row is drawn just before the row above it, which is much like it.
    std::vector<Cell> cells = placement.cells(view);
    std::ranges::stable_sort(cells, {}, &Cell::column);
    ViewTiles result;
    result.tiles.reserve(cells.size());
    std::unordered_map<std::string_view, int> first_like;
    for (const Cell cell : cells) {
        const int tint = tints.of_cell(view, cell);
        const ShadeTile& tile = result.tiles.emplace_back(read_tile(placement, view, cell, ramp, curves, tints, tint));
        const std::string_view bytes(reinterpret_cast<const char*>(&tile), sizeof tile);
        result.uses.push_back({cell, first_like.try_emplace(bytes, result.uses.size()).first->second, tint});
    }
    return result;
}

}  // namespace

Planes ShadeRow::exact(glm::vec3 light, int azimuth, const Ramp& ramp, const Curves& curves) const {
    Planes planes = 0;
    for (int x = 0; x < 8; ++x) {
        const float cosine = curved && lit & pixel_bit(x) ? curves.place(response(x), glosses[x], light, azimuth)
                                                          : responses[0][x] * light.x + responses[1][x] * light.y +
                                                                responses[2][x] * light.z + responses[3][x];
        planes |= planes_of(ramp.shade(cosine, phase, x), x);
    }
    return (planes & lit * 0x101) | fixed;
}

ShadedViews::ShadedViews(const Placement& placement, const Ramp& ramp, const Curves& curves, const Tints& tints,
                         Video video)
    : ramp_(ramp), curves_(curves), rows_(placement.views()) {
    std::vector<std::vector<ShadeTile>> tiles(rows_.size());
    std::vector<std::vector<CellUse>> uses(rows_.size());
    for_each_index(rows_.size(), [&](std::size_t view) {
        ViewTiles read = read_view(placement, static_cast<int>(view), ramp, curves, tints);
        tiles[view] = std::move(read.tiles);
        uses[view] = std::move(read.uses);
    });
    // VBlank holds 142 blocks. The rest is for the interrupt, setting up the copies, a new preset and the help line.
    constexpr int free_blocks = 122, cycles_each_color = 40;
    const int vblank_blocks =
        free_blocks - static_cast<int>(tints.palettes()[0].size()) * cycles_each_color / block_cycles;
    layout_.emplace(uses, video == Video::exclusive ? std::optional(vblank_blocks) : std::nullopt);
    for (int view = 0; view < views(); ++view) {
        for (const auto& band : layout_->view(view).tiles) {
            for (const int tile : band)
                rows_[view].insert(rows_[view].end(), tiles[view][tile].begin(), tiles[view][tile].end());
        }
        std::ranges::reverse(rows_[view]);
        tiles[view] = {};
    }
}

Grid<Color15> ShadedViews::picture(int view, const std::vector<Planes>& planes,
                                   std::span<const Color15> palettes) const {
    Grid<Color15> screen(screen_width, screen_height);
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            const auto [tile, palette, flipped] = layout_->look_up(view, {x / 8, y / 8});
            const int shade = tile < 0 ? 0 : shade_in(planes[planes.size() - 1 - (tile * 8 + y % 8)], x % 8);
            screen(x, y) = palettes[palette * 4 + shade];
        }
    }
    return screen;
}

}  // namespace lambent::gbc
