#include "gbc/hosts/viewer/scrolling_map.h"

#include "gbc/hosts/change_watch.h"
#include "gbc/hosts/viewer/viewer_banking.h"

namespace lambent::gbc {
namespace {

// DMA copies whole rows of the hardware's map, so the ROM holds a column of that width for every eighth column.
constexpr int column_step = 8;
constexpr int rows_copied = screen_rows + 1;

class ScrollingMap : public MapDisplay {
public:
    ScrollingMap(const Host& host, Grid<TileReference> cells)
        : host_(host), cells_(std::move(cells)), watch_(*host.program, 2) {
        define_load();
    }

    void write_start(Code& code) const override { watch_.write_start(code); }

    void write_present(Code& code) const override {
        // Each axis is split into the part that the hardware scrolls and the part that chooses what to copy.
        const auto split = [&](Value position, int scroll_register, int step_bits, auto coarse) {
            code.ld(HL, position);
            follow_pointer(code);
            code.and_((1 << step_bits) - 1);
            code.ldh(at_high(scroll_register), A);
            for (int i = step_bits; i < 8; ++i) code.add(HL, HL);
            code.ld(coarse, H);
        };
        split(host_.scroll, reg::SCX, 6, B);
        split(host_.scroll + 2, reg::SCY, 3, C);
        watch_.write_if_changed(code, load_);
    }

private:
    // The map's rows, then the attributes'. One more row than the picture's may be copied, but never shows.
    Bytes column_from(int first_column) const {
        Bytes bytes;
        for (const bool attributes : {false, true}) {
            for (int i = 0; i < (cells_.height + 1) * map_columns; ++i) {
                const int column = first_column + i % map_columns, row = i / map_columns;
                const TileReference cell = cells_.contains(column, row) ? cells_(column, row) : TileReference{};
                bytes.push_back(attributes ? cell.attributes : cell.number);
            }
        }
        return bytes;
    }

    // Takes the column in B and the first row in C.
    void define_load() {
        Program& program = *host_.program;
        Code table(program, Region::rom0);
        const Label columns = table.here("lambent_map_columns");
        for (int first = 0; 8 * first <= host_.placement->scroll_range().x; first += column_step) {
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
            ViewerBanking::write_far_entry(code, columns);
            code.pop(DE);
            for (const int vram_bank : {0, 1}) {
                if (vram_bank == 1) code.ld(DE, (cells_.height + 1) * map_columns);
                code.add(HL, DE);
                code.ld(A, H);
                code.ldh(at_high(reg::HDMA1), A);
                code.ld(A, L);
                code.ldh(at_high(reg::HDMA2), A);
                store_high(code, reg::VBK, vram_bank);
                write_dma_target(code, first_map);
                write_dma_start(code, rows_copied * map_columns / block_size);
            }
        });
    }

    const Host& host_;
    Grid<TileReference> cells_;
    ChangeWatch watch_;
    Routine load_;
};

}  // namespace

std::unique_ptr<MapDisplay> make_scrolling_map(const Host& host, Grid<TileReference> cells) {
    return std::make_unique<ScrollingMap>(host, std::move(cells));
}

}  // namespace lambent::gbc
