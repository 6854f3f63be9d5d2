// The title and the item screen: a lit picture over the game's own art, with a spark that flies round it.
#include <string.h>

#include "art.h"
#include "game.h"

#define COLUMNS 20
#define ROWS 18

static const uint8_t quarter_sine[33] = {0,  3,  6,  9,  12, 16, 19, 22, 24, 27, 30, 33, 36, 38, 41, 43, 45,
                                         47, 49, 51, 53, 55, 56, 58, 59, 60, 61, 62, 63, 63, 64, 64, 64};

// From -64 to 64, with 128 to the turn.
static int8_t sine(uint8_t angle) {
    const uint8_t part = angle & 63;
    const int8_t height = (int8_t)quarter_sine[part < 32 ? part : 64 - part];
    return angle & 64 ? -height : height;
}

static void draw_spark(void) {
    const int8_t across = sine(frames + 32), down = sine(frames);
    const uint8_t x = 80 + (scene == TITLE ? across + across / 8 : across / 2 + across / 8);
    const uint8_t y = scene == TITLE ? 40 + down / 4 + down / 8 : 60 + down / 2 + down / 16;
    lambent_place_light(x, y);
    show_flame(scene == TITLE ? FLAME_TILE(0) : SPARKLE_TILE, x + 8, y + 16);
}

static void draw_backdrop(const uint8_t* tiles, uint8_t count, const uint8_t* map, const uint16_t* colors) {
    set_bkg_data(FONT_TILES, count, tiles);
    VBK_REG = 1;
    fill_bkg_rect(0, 0, COLUMNS, ROWS, 0);
    VBK_REG = 0;
    set_bkg_tiles(0, 0, COLUMNS, ROWS, map);
    lambent_set_palette(0, colors);
}

static void write_line(uint8_t row, const char* text) {
    uint8_t tiles[COLUMNS];
    const uint8_t length = strlen(text);
    spell_out(tiles, text);
    set_bkg_tiles((COLUMNS - length) / 2, row, length, 1, tiles);
}

static void wait_for_button(void) {
    fade_to(0, draw_spark);
    do {
        draw_spark();
        end_frame();
    } while (!(pressed & (J_START | J_A)));
    fade_to(BLACK, draw_spark);
}

void show_title(void) {
    begin_scene(TITLE);
    draw_backdrop(night_tiles, sizeof night_tiles / 16, night_map, night_colors);
    write_line(16, "PRESS START");
    title_init();
    wait_for_button();
}

void show_item(uint8_t item) {
    begin_scene(ITEM);
    draw_backdrop(alcove_tiles, sizeof alcove_tiles / 16, alcove_map, alcove_colors);
    if (item == MOONSTONE) {
        write_line(14, "THE MOON STONE");
        write_line(16, "B: BANISH THE DEAD");
        moonstone_init();
    } else {
        write_line(14, "THE SUN CROWN");
        write_line(16, "THE NIGHT IS OVER");
        crown_init();
    }
    wait_for_button();
}
