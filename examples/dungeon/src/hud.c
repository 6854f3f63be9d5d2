// The bottom row of the screen, in the window: hearts, a message and the spell's moons.
#include <string.h>

#include "game.h"

#define COLUMNS 20
#define COLUMNS_IN_A_FRAME 4  // more would take time from the lamps
#define MESSAGE_FRAMES 200

static const char* message;
static uint8_t tiles[COLUMNS], message_frames, is_stale, shown_hearts, shown_moons, column;

void start_hud(void) {
    LCDC_REG |= LCDCF_WIN9C00;
    VBK_REG = 1;
    set_win_tiles(0, 0, COLUMNS, 1, tiles);
    VBK_REG = 0;
    move_win(7, (uint8_t)(SCREENHEIGHT - 8));
}

void say(const char* text) {
    is_stale |= text != message;
    message = text;
    message_frames = MESSAGE_FRAMES;
}

static void lay_out(void) {
    is_stale = column = 0;
    shown_hearts = hero.hearts;
    shown_moons = hero.moons;
    memset(tiles, 0, COLUMNS);
    for (uint8_t i = 0; i < MOST_HEARTS; ++i) tiles[i] = HEART_TILE + (i >= hero.hearts);
    spell_out(tiles + MOST_HEARTS + 1, message);
    for (uint8_t i = 0; i < MOST_MOONS && hero.item; ++i) tiles[COLUMNS - 1 - i] = MOON_TILE + (i >= hero.moons);
}

uint8_t update_hud(void) {
    if (message_frames && !--message_frames) say("");
    if (is_stale || shown_hearts != hero.hearts || shown_moons != hero.moons) lay_out();
    if (column == COLUMNS) return 0;
    set_win_tiles(column, 0, COLUMNS_IN_A_FRAME, 1, tiles + column);
    column += COLUMNS_IN_A_FRAME;
    return 1;
}
