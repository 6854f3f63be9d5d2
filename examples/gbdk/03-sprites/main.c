// A monk and six ghosts, each lit from where it stands by a lamp that swings across the screen.
#include <gb/cgb.h>
#include <gb/gb.h>
#include <gb/metasprites.h>

#include "assets.h"

static const palette_color_t night[4] = {RGB(3, 3, 6)};
static const uint8_t ghost_x[GHOST_COPY_COUNT] = {24, 56, 104, 136, 44, 116};
static const uint8_t ghost_y[GHOST_COPY_COUNT] = {60, 36, 36, 60, 104, 104};

// OAM's coordinates are 8 and 16 more than the screen's.
static uint8_t show(const metasprite_t* metasprite, uint8_t first_sprite, uint8_t x, uint8_t y) {
    return move_metasprite_ex(metasprite, 0, 0, first_sprite, x + 8, y + 16);
}

void main(void) {
    cpu_fast();
    lambent_reset();
    lambent_set_palette(0, night);
    monk_init();
    ghost_init();
    monk_copies[0].animation = MONK_PLAY_ROW_1;
    for (uint8_t i = 0; i < GHOST_COPY_COUNT; ++i) ghost_copies[i].animation = GHOST_PLAY_ROW_1;
    lambent_light_radius = 80;
    CRITICAL { add_VBL(lambent_present); }
    set_interrupts(VBL_IFLAG);
    SPRITES_8x16;
    SHOW_BKG;
    SHOW_SPRITES;
    DISPLAY_ON;
    for (uint8_t frame = 0;; ++frame) {
        const uint8_t lamp_x = 16 + (frame < 128 ? frame : 255 - frame);
        lambent_place_light(lamp_x, 64);
        uint8_t used = show(monk_sprite(0, lambent_light_at(80, 80)), 0, 80, 80);
        for (uint8_t i = 0; i < GHOST_COPY_COUNT; ++i) {
            const uint8_t x = ghost_x[i], y = ghost_y[i];
            ghost_copies[i].flip = lamp_x < x ? LAMBENT_SPRITE_FLIP_X : 0;
            used += show(ghost_sprite(i, lambent_light_at(x, y)), used, x, y);
        }
        hide_sprites_range(used, MAX_HARDWARE_SPRITES);
        lambent_work(LAMBENT_STEPS(60000));
        vsync();
    }
}
