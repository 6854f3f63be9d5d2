// The few names of GBDK-2020's that the examples and the tests' games use, for SDCC alone.
#ifndef GB_H
#define GB_H

#include <stdint.h>

#define BYTE_AT(address) (*(volatile uint8_t*)(address))
#define P1_REG BYTE_AT(0xFF00)
#define TIMA_REG BYTE_AT(0xFF05)
#define TMA_REG BYTE_AT(0xFF06)
#define TAC_REG BYTE_AT(0xFF07)
#define IF_REG BYTE_AT(0xFF0F)
#define NR10_REG BYTE_AT(0xFF10)
#define NR11_REG BYTE_AT(0xFF11)
#define NR12_REG BYTE_AT(0xFF12)
#define NR13_REG BYTE_AT(0xFF13)
#define NR14_REG BYTE_AT(0xFF14)
#define NR21_REG BYTE_AT(0xFF16)
#define NR22_REG BYTE_AT(0xFF17)
#define NR23_REG BYTE_AT(0xFF18)
#define NR24_REG BYTE_AT(0xFF19)
#define NR30_REG BYTE_AT(0xFF1A)
#define NR31_REG BYTE_AT(0xFF1B)
#define NR32_REG BYTE_AT(0xFF1C)
#define NR33_REG BYTE_AT(0xFF1D)
#define NR34_REG BYTE_AT(0xFF1E)
#define NR42_REG BYTE_AT(0xFF21)
#define NR43_REG BYTE_AT(0xFF22)
#define NR44_REG BYTE_AT(0xFF23)
#define NR50_REG BYTE_AT(0xFF24)
#define NR51_REG BYTE_AT(0xFF25)
#define NR52_REG BYTE_AT(0xFF26)
#define AUD3WAVE ((volatile uint8_t*)0xFF30)
#define LCDC_REG BYTE_AT(0xFF40)
#define STAT_REG BYTE_AT(0xFF41)
#define SCY_REG BYTE_AT(0xFF42)
#define SCX_REG BYTE_AT(0xFF43)
#define LY_REG BYTE_AT(0xFF44)
#define LYC_REG BYTE_AT(0xFF45)
#define WY_REG BYTE_AT(0xFF4A)
#define WX_REG BYTE_AT(0xFF4B)
#define KEY1_REG BYTE_AT(0xFF4D)
#define VBK_REG BYTE_AT(0xFF4F)
#define HDMA1_REG BYTE_AT(0xFF51)
#define HDMA3_REG BYTE_AT(0xFF53)
#define OCPS_REG BYTE_AT(0xFF6A)
#define OCPD_REG BYTE_AT(0xFF6B)
#define SVBK_REG BYTE_AT(0xFF70)
#define IE_REG BYTE_AT(0xFFFF)

#define SCREENWIDTH 160
#define SCREENHEIGHT 144
#define SHOW_BKG (LCDC_REG |= 0x01)
#define SHOW_SPRITES (LCDC_REG |= 0x02)
#define SHOW_WIN (LCDC_REG |= 0x20)
#define SPRITES_8x16 (LCDC_REG |= 0x04)
#define MAX_HARDWARE_SPRITES 40
// Interrupts are off until set_interrupts.
#define CRITICAL
#define DISPLAY_ON (LCDC_REG |= 0x80)
#define DISPLAY_OFF display_off()
#define SWITCH_ROM(bank) (_current_bank = (bank), BYTE_AT(0x2000) = _current_bank)

enum { J_RIGHT = 1, J_LEFT = 2, J_UP = 4, J_DOWN = 8, J_A = 16, J_B = 32, J_SELECT = 64, J_START = 128 };
enum { LCDCF_BGON = 1, LCDCF_OBJON = 2, LCDCF_OBJ16 = 4, LCDCF_WIN9C00 = 0x40, LCDCF_ON = 0x80 };
enum { S_FLIPX = 0x20 };
enum { VBL_IFLAG = 1, LCD_IFLAG = 2, TIM_IFLAG = 4 };

#define shadow_OAM ((volatile uint8_t*)0xC000)

extern volatile uint8_t _current_bank;
extern volatile uint16_t sys_time;

// Each interrupt takes two handlers. A third replaces the second.
void add_VBL(void (*handler)(void));
void add_LCD(void (*handler)(void));
void add_TIM(void (*handler)(void));
void disable_interrupts(void);
void set_interrupts(uint8_t flags);
void vsync(void);
// It also clears every other bit of LCDC.
void display_off(void);
uint8_t joypad(void);
void move_bkg(uint8_t x, uint8_t y);
void move_win(uint8_t x, uint8_t y);
// With the LCD on, these five turn interrupts on. The background's map is at $9800, and the window's at $9C00.
void set_bkg_data(uint8_t first, uint8_t count, const uint8_t* data);
void fill_bkg_rect(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t tile);
void set_bkg_tiles(uint8_t x, uint8_t y, uint8_t width, uint8_t height, const uint8_t* tiles);
void set_win_tiles(uint8_t x, uint8_t y, uint8_t width, uint8_t height, const uint8_t* tiles);
void set_sprite_data(uint8_t first, uint8_t count, const uint8_t* data);
void set_sprite_tile(uint8_t sprite, uint8_t tile);
void set_sprite_prop(uint8_t sprite, uint8_t attributes);
void move_sprite(uint8_t sprite, uint8_t x, uint8_t y);

#endif
