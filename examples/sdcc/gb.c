#include <gb/cgb.h>
#include <gb/gb.h>
#include <gb/metasprites.h>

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

// The lines take a while to settle.
static uint8_t read_keys(uint8_t group) {
    P1_REG = group;
    for (uint8_t i = 0; i < 3; ++i) (void)P1_REG;
    return P1_REG & 15;
}

uint8_t joypad(void) {
    const uint8_t pad = read_keys(0x20);
    return ~(read_keys(0x10) << 4 | pad);
}

void move_bkg(uint8_t x, uint8_t y) {
    SCX_REG = x;
    SCY_REG = y;
}

void move_win(uint8_t x, uint8_t y) {
    WX_REG = x;
    WY_REG = y;
}

static void write_vram(uint16_t address, uint8_t byte) {
    if (!(LCDC_REG & LCDCF_ON)) {
        BYTE_AT(address) = byte;
        return;
    }
    __asm__("di");
    while (STAT_REG & 2) {
    }
    BYTE_AT(address) = byte;
    __asm__("ei");
}

void set_bkg_data(uint8_t first, uint8_t count, const uint8_t* data) {
    for (uint16_t i = 0; i < 16 * count; ++i) write_vram(0x8800 + ((16 * first + i + 0x800) & 0xFFF), data[i]);
}

void fill_bkg_rect(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t tile) {
    for (uint16_t row = 0x9800 + 32 * y + x; height--; row += 32) {
        for (uint8_t i = 0; i < width; ++i) write_vram(row + i, tile);
    }
}

static void set_tiles(uint16_t row, uint8_t width, uint8_t height, const uint8_t* tiles) {
    for (; height--; row += 32) {
        for (uint8_t i = 0; i < width; ++i) write_vram(row + i, *tiles++);
    }
}

void set_bkg_tiles(uint8_t x, uint8_t y, uint8_t width, uint8_t height, const uint8_t* tiles) {
    set_tiles(0x9800 + 32 * y + x, width, height, tiles);
}

void set_win_tiles(uint8_t x, uint8_t y, uint8_t width, uint8_t height, const uint8_t* tiles) {
    set_tiles(0x9C00 + 32 * y + x, width, height, tiles);
}

uint8_t move_metasprite_ex(const metasprite_t* metasprite, uint8_t base_tile, uint8_t base_prop, uint8_t base_sprite,
                           uint8_t x, uint8_t y) {
    const uint8_t* from = (const uint8_t*)metasprite;
    uint8_t* to = (uint8_t*)shadow_OAM + (uint8_t)(4 * base_sprite);
    uint8_t sprite = base_sprite;
    for (; *from != 0x80 && sprite < MAX_HARDWARE_SPRITES; ++sprite) {
        *to++ = y += *from++;
        *to++ = x += *from++;
        *to++ = base_tile + *from++;
        *to++ = base_prop + *from++;
    }
    return sprite - base_sprite;
}

void hide_sprites_range(uint8_t from, uint8_t to) {
    for (; from < to; ++from) shadow_OAM[4 * from] = 0;
}

void set_sprite_data(uint8_t first, uint8_t count, const uint8_t* data) {
    for (uint16_t i = 0; i < 16 * count; ++i) write_vram(0x8000 + 16 * first + i, data[i]);
}

void set_sprite_palette(uint8_t first, uint8_t count, const palette_color_t* colors) {
    OCPS_REG = 0x80 | 8 * first;
    for (uint8_t i = 0; i < (uint8_t)(8 * count); ++i) OCPD_REG = ((const uint8_t*)colors)[i];
}

void set_sprite_tile(uint8_t sprite, uint8_t tile) { shadow_OAM[4 * sprite + 2] = tile; }
void set_sprite_prop(uint8_t sprite, uint8_t attributes) { shadow_OAM[4 * sprite + 3] = attributes; }

void move_sprite(uint8_t sprite, uint8_t x, uint8_t y) {
    shadow_OAM[4 * sprite] = y;
    shadow_OAM[4 * sprite + 1] = x;
}
