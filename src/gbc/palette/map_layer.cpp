#include <fmt/core.h>

#include <map>

#include "base/error.h"
#include "gbc/color/tiled_views.h"
#include "gbc/palette/change_watch.h"
#include "gbc/palette/layer.h"
#include "gbc/runtime/screen.h"

namespace lambent::gbc {
namespace {

// Each half of each VRAM bank has its last slots kept for the help line.
constexpr int map_tile_limit = 4 * band_tiles;
// More different tiles than this would not come down to the limit, and take long to fit.
constexpr std::size_t source_tile_limit = 4 * map_tile_limit;

// DMA copies whole rows of the hardware's map, so the ROM holds a column of that width for every eighth column.
constexpr int column_step = 8;
constexpr int rows_copied = screen_rows + 1;

Error too_many_tiles(std::size_t count) {
    return Error(fmt::format("the map has {} different tiles, and VRAM holds {}", count, map_tile_limit),
                 "repeat more tiles, on a grid of 8 pixels, or scale it down with --size");
}

struct MapCell {
    int tile = 0;  // 0 is blank
    int palette = 0;
};

class MapLayer : public PaletteLayer {
public:
    MapLayer(const Runtime& runtime, const ColorScene& scene)
        : runtime_(runtime),
          cells_(scene.placement->columns(), scene.placement->rows()),
          range_{scene.placement->width() - screen_width, scene.placement->height() - screen_height},
          watch_(*runtime.program, 2) {
        if (scene.placement->views() > 1) {
            throw Error(fmt::format("a map is one picture, and this input has {}", scene.placement->views()),
                        "give one image or --views 1, or leave out --layer map");
        }
        fit(scene);
        define_load();
    }

    std::span<const PaletteFit> fits() const override { return fits_; }
    void describe(EngineCode& engine) const override {
        engine.most_tiles = static_cast<int>(tiles_.size());
        engine.scroll_range = range_;
    }

    void write_start(Code& code) const override {
        for (int first = 0; first < std::ssize(tiles_); first += band_tiles) {
            Bytes bytes;
            for (int i = first; i < std::min<int>(first + band_tiles, std::ssize(tiles_)); ++i) {
                const Bytes tile = tile_bytes(tiles_[i]);
                bytes.insert(bytes.end(), tile.begin(), tile.end());
            }
            store_high(code, reg::VBK, vram_bank_of(first));
            runtime_.copy_far(code, runtime_.program->add_data({}, Region::romx, bytes),
                              vram_start + number_of(first) * block_size, static_cast<int>(bytes.size()));
        }
        watch_.write_start(code);
    }

    void write_present(Code& code) const override {
        // Each axis is split into the part that the hardware scrolls and the part that chooses what to copy.
        const auto split = [&](Value position, int scroll_register, int step_bits, auto coarse) {
            code.ld(HL, position);
            code.ld(A, at_HL_up);
            code.ld(H, at_HL);
            code.ld(L, A);
            code.and_((1 << step_bits) - 1);
            code.ldh(at_high(scroll_register), A);
            for (int i = step_bits; i < 8; ++i) code.add(HL, HL);
            code.ld(coarse, H);
        };
        split(runtime_.scroll, reg::SCX, 6, B);
        split(runtime_.scroll + 2, reg::SCY, 3, C);
        watch_.write_if_changed(code, load_);
    }

    Grid<Color15> picture(const Pose& pose, std::span<const Color15> colors) const override {
        Grid<Color15> screen(screen_width, screen_height);
        for (int i = 0; i < screen_width * screen_height; ++i) {
            const int x = i % screen_width + pose.scroll.x, y = i / screen_width + pose.scroll.y;
            const MapCell cell = cells_(x / 8, y / 8);
            screen.cells[i] = colors[cell.palette * palette_colors + tiles_[cell.tile][y % 8 * 8 + x % 8]];
        }
        return screen;
    }

private:
    static int vram_bank_of(int tile) { return tile / (2 * band_tiles); }
    static int number_of(int tile) { return tile / band_tiles % 2 * 128 + tile % band_tiles; }

    // Tiles that are equal in the input are fitted once, so they stay equal.
    void fit(const ColorScene& scene) {
        std::vector<ColorTile> different;
        std::vector<std::pair<Cell, std::size_t>> uses;
        std::map<std::pair<std::uint64_t, std::array<Feature, 64>>, std::size_t> first_like;
        for (const ColorTile& tile : scene.features.tiles(0)) {
            const auto [first, added] = first_like.try_emplace({tile.covered, tile.features}, different.size());
            if (added) different.push_back(tile);
            uses.emplace_back(tile.cell, first->second);
        }
        if (different.size() > source_tile_limit) throw too_many_tiles(different.size());
        PaletteFit& fitted =
            fits_.emplace_back(std::move(different), Strips::fixed(), uses.size() < cells_.cells.size());
        fitted.improve();

        tiles_.emplace_back();
        std::map<TilePixels, int> numbers{{tiles_[0], 0}};
        for (const auto& [cell, source] : uses) {
            const auto [number, added] = numbers.try_emplace(fitted.pixels(source, scene.dither), tiles_.size());
            if (added) tiles_.push_back(number->first);
            cells_(cell.column, cell.row) = {number->second, fitted.palette_of(source)};
        }
        if (tiles_.size() > map_tile_limit) throw too_many_tiles(tiles_.size());
    }

    // The map's rows, then the attributes'. One more row than the picture's may be copied, but never shows.
    Bytes column_from(int first_column) const {
        Bytes bytes;
        for (const bool attributes : {false, true}) {
            for (int i = 0; i < (cells_.height + 1) * map_columns; ++i) {
                const int column = first_column + i % map_columns, row = i / map_columns;
                const MapCell cell = cells_.contains(column, row) ? cells_(column, row) : MapCell{};
                bytes.push_back(attributes ? cell.palette | vram_bank_of(cell.tile) * attribute_bank
                                           : number_of(cell.tile));
            }
        }
        return bytes;
    }

    // Takes the column in B and the first row in C.
    void define_load() {
        Program& program = *runtime_.program;
        Code table(program, Region::rom0);
        const Label columns = table.here("lambent_map_columns");
        for (int first = 0; 8 * first <= range_.x; first += column_step) {
            const Label column = program.add_data({}, Region::romx, column_from(first), block_size);
            table.word(sm83::bank(column));
            table.word(column);
        }
        load_ = define_routine(program, "lambent_load_map", [&](Code& code) {
            code.ld(L, C);
            code.ld(H, 0);
            for (int i = 1; i < map_columns; i *= 2) code.add(HL, HL);
            code.push(HL);
            code.ld(A, B);
            Runtime::write_far_entry(code, columns);
            code.pop(DE);
            for (const int vram_bank : {0, 1}) {
                if (vram_bank == 1) code.ld(DE, (cells_.height + 1) * map_columns);
                code.add(HL, DE);
                code.ld(A, H);
                code.ldh(at_high(reg::HDMA1), A);
                code.ld(A, L);
                code.ldh(at_high(reg::HDMA2), A);
                store_high(code, reg::VBK, vram_bank);
                Screen::write_copy_now(code, first_map, rows_copied * map_columns / block_size);
            }
        });
    }

    const Runtime& runtime_;
    Grid<MapCell> cells_;
    glm::ivec2 range_;
    ChangeWatch watch_;
    std::vector<PaletteFit> fits_;
    std::vector<TilePixels> tiles_;
    Routine load_;
};

}  // namespace

std::unique_ptr<PaletteLayer> make_map_layer(const Runtime& runtime, const ColorScene& scene) {
    return std::make_unique<MapLayer>(runtime, scene);
}

}  // namespace lambent::gbc
