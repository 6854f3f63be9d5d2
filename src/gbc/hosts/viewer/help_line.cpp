#include "gbc/hosts/viewer/help_line.h"

#include "gbc/hosts/layout.h"
#include "gbc/hosts/viewer/text.h"

namespace lambent::gbc {
namespace {

constexpr int help_pages = 3;
constexpr int page_tiles = 9;
constexpr int page_frames = 150;
constexpr int page_bytes = page_tiles * sprite_size;
// At this distance from the tile grid, a sprite lengthens mode 3 least.
constexpr int help_left = 45;
constexpr int spare_slots = blank_slot - band_tiles;

// The help's tiles are in the slots that no picture uses: seven in each half of each VRAM bank.
struct SpareTile {
    int vram_bank, number;
};
SpareTile spare_tile(int index) {
    const int group = index / spare_slots;
    return {group % 2, group / 2 * 128 + band_tiles + index % spare_slots};
}

// Colour 0 of the palette is left alone.
void write_help_colors(Code& code, int index_register) {
    store_high(code, index_register, palette_auto_increment + 2);
    constexpr Color15 strip = 0x0842, unused = 0, letters = 0x6F7B;
    for (const Color15 color : {strip, unused, letters}) {
        store_high(code, index_register + 1, color & 255);
        store_high(code, index_register + 1, color >> 8);
    }
}

}  // namespace

HelpLine::HelpLine(const Host& host, const Placement& placement, const EngineCode& engine)
    : host_(&host), on_background_(engine.uses_sprites) {
    text_ = engine.scroll_range ? "<> MOVE  ^v LIGHT " : "<> TURN  ^v LIGHT ";
    if (engine.light_rises) {
        text_ += engine.presets > 1 ? "A+^v RAISE  B LOOK" : "A+^v  RAISE LIGHT ";
    } else {
        text_ += engine.presets > 1 ? "      B  LOOK     " : " SELECT HIDES HELP";
    }
    text_ += engine.scroll_range ? "A+<> MOVE UP DOWN   " : " START  AUTO SHOW   ";
    const bool bottom_free = placement.end_line() <= screen_height - 8;
    const bool top_free = placement.first_line() >= 8;
    line_ = top_free && !bottom_free ? 0 : screen_height - 8;
    // A raster engine's colours belong to the screen's lines.
    scrolls_ = !top_free && !bottom_free && !engine.raster && !engine.scroll_range && !on_background_;

    Program& program = *host.program;
    timer_ = program.reserve("viewer_help_timer", Region::wram, 1);
    next_sprite_ = program.reserve("viewer_help_sprite", Region::wram, 1);
    Bytes sprites;
    for (int i = 0; i < help_pages * page_tiles; ++i) {
        const SpareTile tile = spare_tile(i);
        for (const int byte : {line_ + oam_y_offset, help_left + oam_x_offset + i % page_tiles * 8, tile.number,
                               tile.vram_bank * attribute_bank}) {
            sprites.push_back(byte);
        }
    }
    sprites_ = program.add_data("viewer_help_sprites", Region::rom0, sprites, 128);
}

void HelpLine::write_start(Code& code) const {
    Program& program = *host_->program;
    const Bytes tiles = text_tiles(text_);
    for (int first = 0; first < help_pages * page_tiles; first += spare_slots) {
        const auto start = tiles.begin() + first * block_size;
        const Label group = program.add_data({}, Region::romx, {start, start + spare_slots * block_size});
        store_high(code, reg::VBK, spare_tile(first).vram_bank);
        host_->banks().copy_far(code, group, vram_start + spare_tile(first).number * block_size,
                                spare_slots * block_size);
    }
    store_high(code, reg::VBK, 0);
    if (on_background_) return write_background_start(code);
    code.ld(HL, sprites_);
    code.ld(DE, oam_start);
    code.ld(BC, page_bytes);
    write_copy(code);

    write_help_colors(code, reg::OCPS);
}

// The second map is empty but for the hints, on its last two rows.
void HelpLine::write_background_start(Code& code) const {
    for (const int vram_bank : {1, 0}) {
        store_high(code, reg::VBK, vram_bank);
        for (int i = 0; i < help_pages * page_tiles; ++i) {
            const Cell cell = i < 2 * page_tiles ? Cell{1 + i, screen_rows - 2} : Cell{i - 12, screen_rows - 1};
            const SpareTile tile = spare_tile(i);
            store(code, second_map + cell.row * map_columns + cell.column,
                  vram_bank ? tile.vram_bank * attribute_bank : tile.number);
        }
    }
    write_help_colors(code, reg::BCPS);
}

void HelpLine::write_toggle(Code& code) const {
    code.ldh(A, at_high(reg::LCDC));
    code.xor_(on_background_ ? lcdc::second_map : lcdc::sprites);
    code.ldh(at_high(reg::LCDC), A);
    if (!scrolls_) return;
    code.ldh(A, at_high(reg::SCY));
    code.xor_(8);
    code.ldh(at_high(reg::SCY), A);
}

// A new page replaces one sprite a frame, which keeps the work in VBlank short.
void HelpLine::write_update(Code& code) const {
    if (on_background_) return;
    code.ldh(A, at_high(reg::LCDC));
    code.and_(lcdc::sprites);
    code.skip(if_zero, Runs::rarely, [&] {
        code.ld(HL, timer_);
        code.ld(A, at_HL);
        code.inc(at_HL);
        code.cp(page_frames);
        code.skip(if_not_zero, Runs::rarely, [&] { code.ld(at_HL, 0); });
        code.cp(page_tiles);
        code.skip(if_no_carry, Runs::rarely, [&] {
            code.add(A);
            code.add(A);
            code.ld(E, A);
            code.ld(D, oam_start >> 8);
            code.ld(A, at(next_sprite_));
            code.add(sm83::low(sprites_));
            code.ld(L, A);
            code.ld(H, sm83::high(sprites_));
            for (int i = 0; i < sprite_size; ++i) {
                code.ld(A, at_HL_up);
                code.ld(at_DE, A);
                code.inc(E);
            }
            code.ld(A, L);
            code.sub(sm83::low(sprites_));
            code.cp(help_pages * page_bytes);
            code.skip(if_not_zero, Runs::rarely, [&] { code.xor_(A); });
            code.ld(at(next_sprite_), A);
        });
    });
}

}  // namespace lambent::gbc
