// The room that the hero is in: its walls, its braziers, its chest and its gate.
#include <string.h>

#include "art.h"
#include "game.h"

#define BRAZIER_RADIUS 40
#define MOST_FLAMES 8
#define NIGHT 0x383c60

static const struct {
    const uint8_t* things;
    uint8_t width, height;
    const char* name;
} rooms[CRYPT_ROOMS] = {{hall_things, 8 * CRYPT_ROOM_HALL_COLUMNS, 8 * CRYPT_ROOM_HALL_ROWS, "THE HALL"},
                        {tombs_things, 8 * CRYPT_ROOM_TOMBS_COLUMNS, 8 * CRYPT_ROOM_TOMBS_ROWS, "THE TOMBS"},
                        {vault_things, 8 * CRYPT_ROOM_VAULT_COLUMNS, 8 * CRYPT_ROOM_VAULT_ROWS, "THE VAULT"}};
// By their IDs in tiles.tsx.
static const uint16_t stairs[4] = {CRYPT_TILE_11}, open_chest[4] = {CRYPT_TILE_15}, carpet[4] = {CRYPT_TILE_5};

thing_t things[MOST_THINGS];
uint8_t room, cold_braziers, solid[256], to_screen_x, to_screen_y;
static uint8_t last_camera_x, last_camera_y, next_lamp;
static thing_t* gate;
// Where each torch and lit brazier burns, as x and y.
static uint8_t flames[2 * MOST_FLAMES], *flames_end;

static void add_flame(uint8_t x, uint8_t y) {
    *flames_end++ = x;
    *flames_end++ = y;
}

void fill_room(void) {
    flames_end = flames;
    memset(things, 0, sizeof things);
    memset(foes, 0, sizeof foes);
    thing_t* thing = things;
    foe_t* foe = foes;
    cold_braziers = 0;
    for (const uint8_t* from = rooms[room].things; *from; from += 3) {
        if (*from == START) {
            hero.x = from[1];
            hero.y = from[2];
        } else if (*from == LAIR) {
            foe->state = LURKING;
            foe->x = foe->lair_x = from[1];
            foe->y = foe->lair_y = from[2];
            ++foe;
        } else if (*from == TORCH) {
            add_flame(from[1], from[2] - 7);
        } else {
            memcpy(thing, from, 3);
            if (*from == BRAZIER) ++cold_braziers;
            if (*from == GATE) gate = thing;
            if (*from == CHEST) thing->is_done = hero.item >= room;
            ++thing;
        }
    }
    hero.dx = 0;
    hero.dy = -1;
    if (!hero.hearts) hero.hearts = MOST_HEARTS;
    say(rooms[room].name);
}

static void change_tile(const thing_t* thing, const uint16_t* cells) {
    for (uint8_t i = 0; i < 4; ++i)
        crypt_set_cell(LAMBENT_PLACE(thing->x / 8 - 1 + i % 2, thing->y / 8 - 1 + i / 2), cells[i]);
}

static void place_brazier_lamp(const thing_t* brazier) {
    lambent_lamp_t* lamp = &crypt_map.lamps[next_lamp++];
    lamp->x = brazier->x;
    lamp->y = brazier->y;
    lamp->radius = BRAZIER_RADIUS;
}

// The last room's gate leads to the crown. The others lead down, once the room's chest is open too.
static uint8_t open_gate(void) {
    const uint8_t is_last = room == CRYPT_ROOMS - 1;
    if (cold_braziers || (!is_last && hero.item < room)) return 0;
    change_tile(gate, is_last ? carpet : stairs);
    if (is_last) solid[TILE_AT(gate->x, gate->y)] = 0;
    return gate->is_done = 1;
}

static uint8_t follow(uint8_t place, uint8_t half_screen, uint8_t last) {
    if (place < half_screen) return 0;
    place -= half_screen;
    return place > last ? last : place;
}

void aim_camera(void) {
    const uint8_t x = follow(hero.x, SCREENWIDTH / 2, last_camera_x);
    const uint8_t y = follow(hero.y, SCREENHEIGHT / 2, last_camera_y);
    crypt_map.camera_x = x;
    crypt_map.camera_y = y;
    to_screen_x = 8 - x;
    to_screen_y = 16 - y;
}

void enter_room(void) {
    begin_scene(CRYPT);
    lambent_set_palette(0, font_colors);
    lambent_set_ambient(NIGHT);
    crypt_init();
    hero_init();
    foe_init();
    crypt_map.follows = 0;
    last_camera_x = rooms[room].width - SCREENWIDTH;
    last_camera_y = rooms[room].height - SCREENHEIGHT;
    aim_camera();
    light_torch();
    next_lamp = FIRST_BRAZIER_LAMP;
    for (const thing_t* thing = things; thing->kind; ++thing) {
        if (thing->kind == BRAZIER && thing->is_done) place_brazier_lamp(thing);
    }
    crypt_enter(room);

    uint8_t tile = 0;
    do {
        solid[tile] = (crypt_cell(LAMBENT_PLACE(tile % 16 * 2, tile / 16 * 2)) & LAMBENT_WALL) != 0;
    } while (++tile);
    for (const thing_t* thing = things; thing->kind; ++thing) {
        solid[TILE_AT(thing->x, thing->y)] = 1;
        if (thing->kind == CHEST && thing->is_done) change_tile(thing, open_chest);
    }
    open_gate();
    while (update_hud()) {
    }
    SHOW_WIN;
}

thing_t* thing_at(uint8_t tile) {
    for (thing_t* thing = things; thing->kind; ++thing) {
        if (TILE_AT(thing->x, thing->y) == tile) return thing;
    }
    return 0;
}

void light_brazier(thing_t* brazier) {
    brazier->is_done = 1;
    --cold_braziers;
    add_flame(brazier->x, brazier->y - 8);
    place_brazier_lamp(brazier);
    if (hero.hearts < MOST_HEARTS) ++hero.hearts;
    play_sound(KINDLE_SOUND);
    if (open_gate()) {
        say("THE WAY OPENS");
        play_fanfare();
    } else {
        say(cold_braziers ? "ONE MORE FIRE" : "FIND A CHEST");
    }
}

void draw_room(void) {
    for (const uint8_t* flame = flames; flame != flames_end; flame += 2) {
        const uint8_t x = flame[0] + to_screen_x, y = flame[1] + to_screen_y;
        if (IS_IN_VIEW(x, y)) show_flame(FLAME_TILE(flame[0] / 2), x, y);
    }
}
