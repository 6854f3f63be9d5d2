// Carry a torch with the pad, past a turning statue and two orbs, over a lit floor.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "floor.h"
#include "orb.h"
#include "statue.h"

#define WORLD 256
#define ORB_X 56
#define ORB_Y 152
#define ORB_GAP 24

static const uint8_t torch_tile[16] = {0x10, 0x00, 0x38, 0x10, 0x7C, 0x38, 0x7C, 0x38,
                                       0x38, 0x10, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18};
static const palette_color_t torch_colors[4] = {0, RGB(31, 14, 2), RGB(31, 31, 18), RGB(14, 8, 4)};
static const uint16_t tune[8] = {1547, 1650, 1714, 1798, 1714, 1650, 1602, 1650};

static const struct { uint8_t y, x, tile, attributes; } orb_sprites[ORB_SPRITE_COUNT] = ORB_SPRITES;

uint16_t ticks;
uint8_t torch_x = 80, torch_y = 80;
static uint8_t camera_x, camera_y, view;

static void play_music(void) {
    if (++ticks % 64) return;
    const uint16_t note = tune[ticks / 64 % 8];
    NR23_REG = (uint8_t)note;
    NR24_REG = 0x80 | note >> 8;
}

static void scroll(void) { move_bkg(camera_x, camera_y); }

static uint8_t follow(uint8_t place, uint8_t screen) {
    if (place < screen / 2) return 0;
    return place > WORLD - screen / 2 ? WORLD - screen : place - screen / 2;
}

static void walk(uint8_t pad) {
    if (pad & J_LEFT && torch_x > 8) --torch_x;
    if (pad & J_RIGHT && torch_x < WORLD - 8) ++torch_x;
    if (pad & J_UP && torch_y > 8) --torch_y;
    if (pad & J_DOWN && torch_y < WORLD - 8) ++torch_y;
    if (pad & J_A && sys_time % 8 == 0) lambent_set_view(&statue_object, ++view);
    camera_x = follow(torch_x, SCREENWIDTH);
    camera_y = follow(torch_y, SCREENHEIGHT);
}

// Both orbs show the same tiles and palettes, so they are lit as one.
static void place_sprites(void) {
    move_sprite(0, torch_x - camera_x + 4, torch_y - camera_y + 12);
    for (uint8_t i = 0; i < 2 * ORB_SPRITE_COUNT; ++i) {
        const uint8_t part = i % ORB_SPRITE_COUNT;
        const uint8_t x = ORB_X + i / ORB_SPRITE_COUNT * ORB_GAP + orb_sprites[part].x;
        set_sprite_tile(1 + i, orb_sprites[part].tile);
        set_sprite_prop(1 + i, orb_sprites[part].attributes);
        move_sprite(1 + i, x - camera_x + 8, ORB_Y + orb_sprites[part].y - camera_y + 16);
    }
}

static void start_music(void) {
    NR52_REG = 0x80;
    NR51_REG = 0xFF;
    NR50_REG = 0x77;
    NR21_REG = 0x80;
    NR22_REG = 0x83;
    // 256 ticks a second, at double speed.
    TMA_REG = 0xE0;
    TIMA_REG = 0xE0;
    TAC_REG = 0x04;
}

void main(void) {
    cpu_fast();
    DISPLAY_OFF;
    set_sprite_data(0, 1, torch_tile);
    set_sprite_palette(0, 1, torch_colors);

    lambent_reset();
    floor_init();
    statue_init();
    orb_init();
    // Any origin will do for the light and the objects, if they share it. This game uses the map's.
    orb_object.x = ORB_X + (ORB_GAP + ORB_WIDTH) / 2;
    orb_object.y = ORB_Y + ORB_HEIGHT / 2;
    walk(0);
    lambent_place_light(torch_x, torch_y);
    while (!lambent_work(255)) {
    }
    lambent_present();

    start_music();
    disable_interrupts();
    add_VBL(lambent_present);
    add_VBL(scroll);
    add_TIM(play_music);
    set_interrupts(VBL_IFLAG | TIM_IFLAG);
    SHOW_BKG;
    SHOW_SPRITES;
    DISPLAY_ON;

    for (;;) {
        walk(joypad());
        place_sprites();
        lambent_place_light(torch_x, torch_y);
        lambent_work(LAMBENT_STEPS(80000));
        vsync();
    }
}
