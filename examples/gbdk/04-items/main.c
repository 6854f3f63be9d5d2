// Two items take turns over the game's own wall. A swaps them, and Down erases the one that shows.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "assets.h"

// The same picture as wall.png.
static const uint8_t wall_tile[16] = {0xFE, 0, 0xFE, 0, 0xFE, 0, 0, 0, 0xEF, 0, 0xEF, 0, 0xEF, 0, 0, 0};
static const palette_color_t wall_colors[4] = {RGB(6, 5, 7), RGB(13, 10, 11)};

static const struct {
    uint8_t bank;
    lambent_init_t init;
    lambent_object_t* object;
} items[] = {{SHIELD_START, &shield_object}, {GEM_START, &gem_object}};

void main(void) {
    cpu_fast();
    DISPLAY_OFF;
    set_bkg_data(0, 1, wall_tile);
    fill_bkg_rect(0, 0, 32, 32, 0);
    lambent_reset();
    lambent_set_palette(0, wall_colors);
    uint8_t item = 0, held = 0;
    lambent_start(items[item].bank, items[item].init);
    CRITICAL { add_VBL(lambent_present); }
    set_interrupts(VBL_IFLAG);
    SHOW_BKG;
    DISPLAY_ON;
    for (uint8_t azimuth = 0;; ++azimuth) {
        const uint8_t buttons = joypad(), pressed = buttons & ~held;
        held = buttons;
        if (pressed & J_A) {
            item ^= 1;
            lambent_start(items[item].bank, items[item].init);
        }
        if (pressed & J_DOWN) lambent_erase(items[item].object);
        lambent_set_light(azimuth, 40);
        lambent_work(LAMBENT_STEPS(60000));
        vsync();
    }
}
