// The few names of GBDK-2020's that the tests' games use, for SDCC alone.
#ifndef GB_H
#define GB_H

#include <stdint.h>

#define BYTE_AT(address) (*(volatile uint8_t*)(address))
#define P1_REG BYTE_AT(0xFF00)
#define TIMA_REG BYTE_AT(0xFF05)
#define TMA_REG BYTE_AT(0xFF06)
#define TAC_REG BYTE_AT(0xFF07)
#define IF_REG BYTE_AT(0xFF0F)
#define NR21_REG BYTE_AT(0xFF16)
#define NR22_REG BYTE_AT(0xFF17)
#define NR23_REG BYTE_AT(0xFF18)
#define NR24_REG BYTE_AT(0xFF19)
#define NR50_REG BYTE_AT(0xFF24)
#define NR51_REG BYTE_AT(0xFF25)
#define NR52_REG BYTE_AT(0xFF26)
#define LCDC_REG BYTE_AT(0xFF40)
#define STAT_REG BYTE_AT(0xFF41)
#define SCY_REG BYTE_AT(0xFF42)
#define SCX_REG BYTE_AT(0xFF43)
#define LY_REG BYTE_AT(0xFF44)
#define LYC_REG BYTE_AT(0xFF45)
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
#define SPRITES_8x16 (LCDC_REG |= 0x04)
#define MAX_HARDWARE_SPRITES 40
// Interrupts are off until set_interrupts.
#define CRITICAL
#define DISPLAY_ON (LCDC_REG |= 0x80)
#define DISPLAY_OFF display_off()
#define SWITCH_ROM(bank) (_current_bank = (bank), BYTE_AT(0x2000) = _current_bank)

enum { J_RIGHT = 1, J_LEFT = 2, J_UP = 4, J_DOWN = 8, J_A = 16 };
enum { VBL_IFLAG = 1, LCD_IFLAG = 2, TIM_IFLAG = 4 };

extern volatile uint8_t _current_bank;
extern volatile uint16_t sys_time;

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
// These two need the LCD off.
void set_bkg_data(uint8_t first, uint8_t count, const uint8_t* data);
void fill_bkg_rect(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t tile);
void set_sprite_data(uint8_t first, uint8_t count, const uint8_t* data);
void set_sprite_tile(uint8_t sprite, uint8_t tile);
void set_sprite_prop(uint8_t sprite, uint8_t attributes);
void move_sprite(uint8_t sprite, uint8_t x, uint8_t y);

#endif
