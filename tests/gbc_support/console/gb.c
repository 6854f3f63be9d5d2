#include <gb/cgb.h>
#include <gb/gb.h>
#include <gb/metasprites.h>

#define SHADOW_OAM ((volatile uint8_t*)0xC000)

enum { vblank, lcd, timer, sources };

volatile uint16_t sys_time;
static void (*handlers[sources][3])(void);

void oam_dma(void);

void on_interrupt(uint8_t source) {
    if (source == vblank) {
        oam_dma();
        ++sys_time;
    }
    for (void (**handler)(void) = handlers[source]; *handler; ++handler) (*handler)();
}

static void add_handler(uint8_t source, void (*handler)(void)) { handlers[source][handlers[source][0] != 0] = handler; }
void add_VBL(void (*handler)(void)) { add_handler(vblank, handler); }
void add_LCD(void (*handler)(void)) { add_handler(lcd, handler); }
void add_TIM(void (*handler)(void)) { add_handler(timer, handler); }

void disable_interrupts(void) { __asm__("di"); }

void set_interrupts(uint8_t flags) {
    IE_REG = flags;
    IF_REG = 0;
    __asm__("ei");
}

void vsync(void) {
    const uint8_t before = (uint8_t)sys_time;
    while ((uint8_t)sys_time == before) __asm__("halt");
}

void display_off(void) {
    while (LY_REG != SCREENHEIGHT) {
    }
    LCDC_REG = 0;
}

void cpu_fast(void) {
    IE_REG = 0;
    P1_REG = 0x30;
    KEY1_REG = 1;
    __asm__("stop\nnop");
}

uint8_t joypad(void) {
    P1_REG = 0x20;
    const uint8_t pad = P1_REG & 15;
    P1_REG = 0x10;
    return ~(P1_REG << 4 | pad);
}

void move_bkg(uint8_t x, uint8_t y) {
    SCX_REG = x;
    SCY_REG = y;
}

void set_bkg_data(uint8_t first, uint8_t count, const uint8_t* data) {
    for (uint16_t i = 0; i < 16 * count; ++i) BYTE_AT(0x8800 + ((16 * first + i + 0x800) & 0xFFF)) = data[i];
}

void fill_bkg_rect(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t tile) {
    for (uint8_t row = y; row < y + height; ++row) {
        for (uint8_t column = x; column < x + width; ++column) BYTE_AT(0x9800 + 32 * row + column) = tile;
    }
}

uint8_t move_metasprite_ex(const metasprite_t* metasprite, uint8_t base_tile, uint8_t base_prop, uint8_t base_sprite,
                           uint8_t x, uint8_t y) {
    uint8_t sprite = base_sprite;
    for (; metasprite->dy != -128 && sprite < MAX_HARDWARE_SPRITES; ++metasprite, ++sprite) {
        move_sprite(sprite, x += metasprite->dx, y += metasprite->dy);
        set_sprite_tile(sprite, base_tile + metasprite->dtile);
        set_sprite_prop(sprite, base_prop + metasprite->props);
    }
    return sprite - base_sprite;
}

void hide_sprites_range(uint8_t from, uint8_t to) {
    for (; from < to; ++from) SHADOW_OAM[4 * from] = 0;
}

void set_sprite_data(uint8_t first, uint8_t count, const uint8_t* data) {
    for (uint16_t i = 0; i < 16 * count; ++i) BYTE_AT(0x8000 + 16 * first + i) = data[i];
}

void set_sprite_palette(uint8_t first, uint8_t count, const palette_color_t* colors) {
    OCPS_REG = 0x80 | 8 * first;
    for (uint8_t i = 0; i < (uint8_t)(8 * count); ++i) OCPD_REG = ((const uint8_t*)colors)[i];
}

void set_sprite_tile(uint8_t sprite, uint8_t tile) { SHADOW_OAM[4 * sprite + 2] = tile; }
void set_sprite_prop(uint8_t sprite, uint8_t attributes) { SHADOW_OAM[4 * sprite + 3] = attributes; }

void move_sprite(uint8_t sprite, uint8_t x, uint8_t y) {
    SHADOW_OAM[4 * sprite] = y;
    SHADOW_OAM[4 * sprite + 1] = x;
}
