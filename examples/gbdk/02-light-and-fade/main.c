// A shield in flickering torchlight. Hold A to fade to black.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "shield.h"

static const palette_color_t black[4] = {0};
static const uint8_t flicker[8] = {140, 128, 150, 135, 120, 145, 155, 125};

void main(void) {
    cpu_fast();
    lambent_reset();
    int8_t fade = -16;
    lambent_set_fade(fade);
    lambent_set_palette(0, black);
    lambent_set_light_color(0xFFB060);
    lambent_set_ambient(0x303860);
    shield_init();
    CRITICAL { add_VBL(lambent_present); }
    set_interrupts(VBL_IFLAG);
    SHOW_BKG;
    DISPLAY_ON;
    for (uint8_t frame = 0;; ++frame) {
        if (joypad() & J_A) {
            if (fade > -16) --fade;
        } else if (fade < 0) {
            ++fade;
        }
        lambent_set_fade(fade);
        lambent_set_brightness(flicker[frame / 4 % 8]);
        lambent_work(LAMBENT_STEPS(60000));
        vsync();
    }
}
