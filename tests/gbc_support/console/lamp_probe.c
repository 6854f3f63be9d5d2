// A game with one lamp map, `thing`, that does what a test asks, under a timer and ten sprites a line.
#include <gb/cgb.h>
#include <gb/gb.h>

#include "thing.h"

enum { NOTHING, ENTER, ENTER_OWN, SET_CELL, GET_CELL, LIGHT_AT };

// Nothing starts until `lines` is set. With `walks`, lamp 0 walks a square.
volatile struct {
    uint8_t lines, quiet, walks, job;
    uint16_t first, second, answer;
} asked;
uint16_t ticks, own_cells[12 * 20];

static void tick(void) {
    HDMA1_REG = HDMA3_REG = 0x42;
    ++ticks;
}

static void do_job(void) {
    switch (asked.job) {
        case ENTER: thing_enter(asked.first); break;
        case ENTER_OWN: thing_enter_cells(own_cells, LAMBENT_SIZE(12, 20)); break;
        case SET_CELL: asked.answer = thing_set_cell(asked.first, asked.second); break;
        case GET_CELL: asked.answer = thing_cell(asked.first); break;
        case LIGHT_AT: asked.answer = thing_light_at(asked.first, asked.second); break;
        default: return;
    }
    asked.job = NOTHING;
}

static void walk(void) {
    static uint8_t side, steps;
    lambent_lamp_t* lamp = &thing_map.lamps[0];
    if (side & 1) {
        lamp->y += side & 2 ? -1 : 1;
    } else {
        lamp->x += side & 2 ? -1 : 1;
    }
    if (++steps < 48) return;
    steps = 0;
    ++side;
}

void main(void) {
    static const uint8_t clear[16] = {0};
    while (!asked.lines) {
    }
    cpu_fast();
    DISPLAY_OFF;
    set_sprite_data(0, 1, clear);
    for (uint8_t i = 0; i < 40 && !asked.quiet; ++i) move_sprite(i, 8 + i % 10 * 16, 32 + i / 10 * 24);
    lambent_reset();
    thing_init();
    add_VBL(thing_scroll);
    add_VBL(lambent_present);
    add_TIM(tick);
    TMA_REG = 0xBD;
    TAC_REG = asked.quiet ? 0 : 0x04;
    LCDC_REG = 0x83;
    set_interrupts(VBL_IFLAG | TIM_IFLAG);
    for (uint8_t round = 0;; ++round) {
        vsync();
        SWITCH_ROM(1 + round % 2);
        VBK_REG = round / 2 % 2;
        do_job();
        if (asked.walks) walk();
        thing_update(asked.lines);
        lambent_work(2);
    }
}
