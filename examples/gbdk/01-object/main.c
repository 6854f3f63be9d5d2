// A shield, with a light that goes round it.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "shield.h"

static const palette_color_t black[4] = {0};

void main(void) {
    cpu_fast();
    lambent_reset();
    lambent_set_palette(0, black);
    shield_init();
    CRITICAL { add_VBL(lambent_present); }
    set_interrupts(VBL_IFLAG);
    SHOW_BKG;
    DISPLAY_ON;
    for (uint8_t azimuth = 0;; ++azimuth) {
        lambent_set_light(azimuth, 40);
        lambent_work(LAMBENT_STEPS(60000));
        vsync();
    }
}
