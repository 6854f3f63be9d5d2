#pragma once

namespace lambent::gbc {

constexpr int screen_width = 160;
constexpr int screen_height = 144;
constexpr int screen_columns = screen_width / 8;
constexpr int screen_rows = screen_height / 8;
constexpr int map_columns = 32;

constexpr int palette_count = 8;
constexpr int palette_colors = 4;
constexpr int palette_size = 2 * palette_colors;

constexpr int most_sprites = 40;
constexpr int most_sprites_on_a_line = 10;
constexpr int sprite_size = 4;  // in OAM
// OAM's coordinates for the screen's top left corner.
constexpr int oam_y_offset = 16;
constexpr int oam_x_offset = 8;

// Cycles are T-cycles at double speed.
constexpr int line_cycles = 912;
constexpr int frame_cycles = 154 * line_cycles;
constexpr int drawing_cycles = 344;  // mode 3, on a line with no sprites
constexpr double refresh_rate = 8388608.0 / frame_cycles;

constexpr int frames_for(int cycles) { return (cycles - 1) / frame_cycles + 1; }

// DMA moves blocks the size of a tile.
constexpr int block_size = 16;
constexpr int block_cycles = 64;

constexpr int rom_bank_select = 0x2000;
constexpr int rom_bank_select_high = 0x3000;
constexpr int vram_start = 0x8000;
constexpr int vram_bank_size = 0x2000;
constexpr int first_map = 0x9800;
constexpr int second_map = 0x9C00;
constexpr int wram_start = 0xC000;
constexpr int wram_size = 0x2000;  // of the two banks that are mapped
// GBDK's linker does not notice when work RAM is full. This is what its sprites and a small stack leave.
constexpr int game_work_ram = wram_size - 160 - 352;
constexpr int banked_wram = 0xD000;
constexpr int oam_start = 0xFE00;

// Registers, by their names in Pan Docs.
namespace reg {
constexpr int P1 = 0xFF00;
constexpr int TIMA = 0xFF05;
constexpr int IF = 0xFF0F;
constexpr int NR52 = 0xFF26;
constexpr int LCDC = 0xFF40;
constexpr int STAT = 0xFF41;
constexpr int SCY = 0xFF42;
constexpr int SCX = 0xFF43;
constexpr int LY = 0xFF44;

constexpr int DMA = 0xFF46;
constexpr int BGP = 0xFF47;
constexpr int KEY1 = 0xFF4D;
constexpr int VBK = 0xFF4F;
constexpr int HDMA1 = 0xFF51;
constexpr int HDMA2 = 0xFF52;
constexpr int HDMA3 = 0xFF53;
constexpr int HDMA4 = 0xFF54;
constexpr int HDMA5 = 0xFF55;
constexpr int BCPS = 0xFF68;
constexpr int BCPD = 0xFF69;
constexpr int OCPS = 0xFF6A;
constexpr int OCPD = 0xFF6B;
constexpr int SVBK = 0xFF70;
constexpr int IE = 0xFFFF;
}  // namespace reg

namespace lcdc {
constexpr int background = 0x01;
constexpr int sprites = 0x02;
constexpr int second_map = 0x08;
constexpr int low_tiles = 0x10;  // tiles 0 to 127 come from $8000, not $9000
constexpr int on = 0x80;
}  // namespace lcdc

constexpr int double_speed = 0x80;  // in KEY1
constexpr int palette_auto_increment = 0x80;
constexpr int timer_interrupt_bit = 2;  // in IF
constexpr int attribute_bank = 0x08;
constexpr int attribute_flip_x = 0x20;
constexpr int attribute_flip_y = 0x40;

}  // namespace lambent::gbc
