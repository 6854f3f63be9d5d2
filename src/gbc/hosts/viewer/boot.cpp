#include "gbc/hosts/viewer/boot.h"

#include "gbc/hosts/viewer/text.h"

namespace lambent::gbc {
namespace {

constexpr int color_boot_signature = 0x11;  // in A
constexpr int stack_size = 96;
constexpr int black_on_white = 0xC0;  // in BGP: colour 3 is the letters'
constexpr int no_buttons = 0x30;      // in P1, so that none can end `stop` early

// Keeps B and C.
void write_clear(Code& code, int start, int size) {
    code.ld(HL, start);
    code.xor_(A);
    code.repeat(D, (size + 255) / 256, [&] { code.repeat(E, std::min(size, 256), [&] { code.ld(at_HL_up, A); }); });
}

void write_lcd_off(Code& code) {
    code.ldh(A, at_high(reg::LCDC));
    code.add(A);
    code.skip(if_no_carry, Runs::usually, [&] {
        code.loop(1, if_not_zero, [&] {
            code.ldh(A, at_high(reg::LY));
            code.cp(screen_height);
        });
        store_high(code, reg::LCDC, 0);
    });
}

void write_monochrome_notice(Code& code, const Host& host) {
    const Bytes tiles = text_tiles("THIS NEEDS A GAME BOY COLOR");
    const int size = static_cast<int>(tiles.size());
    host.banks().copy_far(code, host.program->add_data("viewer_notice", Region::romx, tiles), vram_start + block_size,
                          size);
    code.ld(HL, first_map + 8 * map_columns + (screen_columns - size / block_size) / 2);
    code.xor_(A);
    code.repeat(B, size / block_size, [&] {
        code.inc(A);
        code.ld(at_HL_up, A);
    });
    store_high(code, reg::BGP, black_on_white);
    store_high(code, reg::LCDC, lcdc::on | lcdc::low_tiles | lcdc::background);
    const Label asleep = code.here();
    code.halt();
    code.jr(asleep);
}

}  // namespace

void write_boot(Code& code, const Host& host) {
    code.di();
    code.ld(C, B);
    code.ld(B, A);
    write_lcd_off(code);
    for (const int address : {reg::IE, reg::NR52, reg::SCX, reg::SCY, reg::STAT, reg::VBK})
        store_high(code, address, 0);
    write_clear(code, wram_start, wram_size);
    write_clear(code, vram_start, vram_bank_size);
    write_clear(code, oam_start, most_sprites * sprite_size);
    code.ld(SP, host.program->reserve("viewer_stack", Region::wram, stack_size) + stack_size);
    // Only a Game Boy Advance starts with bit 0 of B set.
    code.ld(A, C);
    code.and_(1);
    code.ld(at(host.on_advance), A);

    code.ld(A, B);
    code.cp(color_boot_signature);
    code.skip(if_zero, Runs::rarely, [&] { write_monochrome_notice(code, host); });

    // A flash cartridge's menu may have left the CPU at double speed already.
    code.ldh(A, at_high(reg::KEY1));
    code.add(A);
    code.skip(if_carry, Runs::usually, [&] {
        store_high(code, reg::P1, no_buttons);
        store_high(code, reg::KEY1, 1);
        code.here("viewer_speed_switch");
        code.stop();
    });
    store_high(code, reg::VBK, 1);
    write_clear(code, vram_start, vram_bank_size);
    store_high(code, reg::VBK, 0);
}

}  // namespace lambent::gbc
