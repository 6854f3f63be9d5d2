// A game that does what a test asks with one export, `thing`, and is as awkward a host as the manual allows.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "thing.h"

// Nothing starts until `steps` is set.
volatile struct {
    uint8_t steps, view, azimuth, zenith;
    uint8_t lcdc, single_speed, quiet;
    uint8_t restart, stop;
    uint8_t has_torch, height;
    int16_t torch_x, torch_y;
    uint8_t timer;  // for TMA, unless it is 0
    uint8_t command;
    uint32_t argument;
} asked;
enum { light_color = 1, ambient, brightness, fade, own_palette, use_buffer };
uint16_t buffer[64];
uint8_t started;
uint16_t ticks;

// Uses most of the stack that it may, and points the DMA elsewhere.
static void tick(void) {
    volatile uint8_t deep[80];
    for (uint8_t i = 0; i < (uint8_t)sizeof deep; i += 3) deep[i] = i;
    HDMA1_REG = deep[3];
    HDMA3_REG = deep[6];
    ++ticks;
}

static void obey(void) {
    static const uint16_t colors[] = {RGB(31, 0, 0), RGB(0, 20, 0), RGB(0, 0, 9), RGB(5, 16, 27)};
    const uint8_t byte = (uint8_t)asked.argument;
    if (asked.command == light_color) lambent_set_light_color(asked.argument);
    if (asked.command == ambient) lambent_set_ambient(asked.argument);
    if (asked.command == brightness) lambent_set_brightness(byte);
    if (asked.command == fade) lambent_set_fade(byte);
    if (asked.command == own_palette) lambent_set_palette(byte, colors);
    if (asked.command == use_buffer) lambent_use_buffer(byte ? buffer : 0);
    asked.command = 0;
}

static void place_sprites(void) {
#ifdef THING_SPRITES
    static const uint8_t sprites[][4] = THING_SPRITES;
    for (uint8_t i = 0; i < THING_SPRITE_COUNT; ++i) {
        move_sprite(i, sprites[i][1] + 8, sprites[i][0] + 16);
        set_sprite_tile(i, sprites[i][2]);
        set_sprite_prop(i, sprites[i][3]);
    }
#else
    // Ten clear sprites on a line make the shortest HBlanks.
    static const uint8_t clear[16] = {0};
    set_sprite_data(0, 1, clear);
    for (uint8_t i = 0; i < 40 && !asked.quiet; ++i) move_sprite(i, 8 + i % 10 * 16, 72 + i / 10 * 8);
#endif
}

void main(void) {
    while (!asked.steps) {
    }
    if (!asked.single_speed) cpu_fast();
    DISPLAY_OFF;
    place_sprites();
    lambent_reset();
    started = thing_init();
    add_VBL(lambent_present);
    add_TIM(tick);
    TMA_REG = asked.timer ? asked.timer : 0xBD;
    TAC_REG = asked.quiet ? 0 : 0x04;
#ifdef THING_LEAD
    add_LCD(thing_hblank);
    LYC_REG = (uint8_t)(thing_object.y - THING_LEAD);
    STAT_REG = 0x40;
#endif
    LCDC_REG = asked.lcdc;
    set_interrupts(VBL_IFLAG | LCD_IFLAG | TIM_IFLAG);
    for (uint8_t round = 0;; ++round) {
        vsync();
        SWITCH_ROM(1 + round % 2);
        VBK_REG = round / 2 % 2;
        if (asked.restart) started = thing_init();
        if (asked.stop) lambent_stop(&thing_object);
        asked.restart = 0;
        if (asked.command) obey();
        lambent_set_view(&thing_object, asked.view);
        lambent_light_height = asked.height;
        asked.has_torch ? lambent_place_light(asked.torch_x, asked.torch_y)
                        : lambent_set_light(asked.azimuth, asked.zenith);
        lambent_work(asked.steps);
    }
}
