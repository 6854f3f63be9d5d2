// Gives the map's lamps the rest of each frame.
//
// Casting a lamp's shadows is one long job that cannot pause. So the game moves lamps of its own, and hands one to the
// map only when the last is drawn and the frame is young.
#include <string.h>

#include "game.h"

#define LINES_TO_START_A_LAMP 64

lambent_lamp_t lamps[CRYPT_LAMPS];

static uint8_t lines_left(void) {
    const uint8_t line = LY_REG;
    return line < LAST_LINE && !is_shown ? LAST_LINE - line : 0;
}

static uint8_t hand_over_a_lamp(void) {
    static uint8_t turn;
    for (uint8_t tries = CRYPT_LAMPS; tries; --tries) {
        turn = (turn + 1) % CRYPT_LAMPS;
        const lambent_lamp_t* ours = &lamps[turn];
        lambent_lamp_t* theirs = &crypt_map.lamps[turn];
        if (ours->radius == theirs->radius && (!ours->radius || (ours->x == theirs->x && ours->y == theirs->y)))
            continue;
        memcpy(theirs, ours, sizeof *ours);
        return 1;
    }
    return 0;
}

void start_lamps(void) {
    memcpy(crypt_map.lamps, lamps, sizeof lamps);
    crypt_map.period = 1;
}

void update_lamps(void) {
    // The first call only scrolls, since that may take most of a frame.
    uint8_t is_drawn = crypt_update(1);
    for (;;) {
        const uint8_t lines = lines_left();
        if (!lines || (is_drawn && (lines < LINES_TO_START_A_LAMP || !hand_over_a_lamp()))) return;
        is_drawn = crypt_update(lines);
    }
}
