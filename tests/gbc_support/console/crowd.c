// A game that shows the copies of one sprite export, `thing`, on a diagonal, each in the light that a test asks for.
#include <gb/cgb.h>
#include <gb/gb.h>
#include <gb/metasprites.h>

#include "thing.h"

// Nothing starts until `lcdc` is set.
volatile struct {
    uint8_t lcdc, single_speed;
    uint8_t lights[16];
    uint8_t light_color;  // a grey, unless it is 0
    int16_t lamp_x, lamp_y;
} asked;
uint8_t lamp_light;  // at 0, 0

void main(void) {
    while (!asked.lcdc) {
    }
    if (!asked.single_speed) cpu_fast();
    lambent_reset();
    thing_init();
    add_VBL(lambent_present);
    LCDC_REG = asked.lcdc;
    set_interrupts(VBL_IFLAG);
    for (uint8_t round = 0;; ++round) {
        vsync();
        SWITCH_ROM(1 + round % 2);
        VBK_REG = round / 2 % 2;
        if (asked.light_color)
            lambent_set_light_color(LAMBENT_RGB(asked.light_color, asked.light_color, asked.light_color));
        lambent_place_light(asked.lamp_x, asked.lamp_y);
        lamp_light = lambent_light_at(0, 0);
        uint8_t used = 0;
        for (uint8_t i = 0; i < THING_COPY_COUNT; ++i)
            used += move_metasprite_ex(thing_sprite(i, asked.lights[i]), 0, 0, used, 8 + 40 + 20 * i, 16 + 40 + 20 * i);
        hide_sprites_range(used, MAX_HARDWARE_SPRITES);
        lambent_work(20);
    }
}
