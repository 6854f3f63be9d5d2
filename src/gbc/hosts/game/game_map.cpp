#include "gbc/hosts/game/game_map.h"

#include <fmt/format.h>

namespace lambent::gbc {
namespace {

class GameMap : public MapDisplay {
public:
    GameMap(const GameHost& host, const Grid<TileReference>& cells) : host_(host) {
        const Surface& image = host.placement->subject().views[0];
        const int columns = (image.width + 7) / 8, rows = (image.height + 7) / 8;
        const Cell corner = host.image_corner();
        planes_.fill({columns, rows});
        for (int i = 0; i < columns * rows; ++i) {
            const TileReference cell = cells(corner.column + i % columns, corner.row + i / columns);
            planes_[0].cells[i] = cell.number;
            planes_[1].cells[i] = cell.attributes;
        }

        Footprint& footprint = *host.footprint;
        footprint.starts_with_lcd_off = true;
        for (const auto& [first, to, length] : stretches()) {
            footprint.claims.push_back({Claim::Kind::backdrop_cells, to.column, to.column + length - 1,
                                        host.game->map + map_columns * to.row});
        }
        for (const int plane : {0, 1}) {
            const Label table = host.program->add_data(plane ? "lambent_attributes" : "lambent_cells", Region::romx,
                                                       planes_[plane].cells);
            footprint.tables.push_back(tables_[plane] = table);
        }
    }

    void write_start(Code& code) const override {
        for (const int plane : {0, 1}) {
            store_high(code, reg::VBK, plane);
            for (const auto& [first, to, length] : stretches())
                host_.banks().copy_far(code, tables_[plane] + first, host_.game->map + to.row * map_columns + to.column,
                                       length);
        }
    }

    void write_present(Code& /*code*/) const override {}

private:
    // Cells that lie side by side in the image and in the hardware's map, which wraps.
    struct Stretch {
        int first_cell;
        Cell to;
        int length;
    };

    std::vector<Stretch> stretches() const {
        const Cell corner = host_.map_corner();
        const int width = std::min(planes_[0].width, map_columns), height = std::min(planes_[0].height, map_columns);
        const int before_edge = std::min(width, map_columns - corner.column);
        std::vector<Stretch> all;
        for (int row = 0; row < height; ++row) {
            const int first = row * planes_[0].width, map_row = (corner.row + row) % map_columns;
            all.push_back({first, {corner.column, map_row}, before_edge});
            if (before_edge < width) all.push_back({first + before_edge, {0, map_row}, width - before_edge});
        }
        return all;
    }

    const GameHost& host_;
    std::array<Grid<std::uint8_t>, 2> planes_;  // the tiles' numbers, and their attributes
    std::array<Label, 2> tables_;
};

}  // namespace

std::unique_ptr<MapDisplay> make_game_map(const GameHost& host, const Grid<TileReference>& cells) {
    return std::make_unique<GameMap>(host, cells);
}

}  // namespace lambent::gbc
