// What the game's files share. Places are pixels of a room, which is at most 15 tiles of 16 pixels each way.
#ifndef GAME_H
#define GAME_H

#include <gb/cgb.h>
#include <gb/gb.h>
#include <gb/metasprites.h>

#include "assets.h"

// frame.c: the rhythm of a frame, fades, text and sprites

enum { TITLE, CRYPT, ITEM };
enum { BLACK = -16 };
enum { FONT_TILES = 32, HEART_TILE = 28, MOON_TILE = 30 };  // each is followed by its empty form
enum { EMBER_TILE = 8, SPARKLE_TILE = 10 };
#define FLAME_TILE(phase) (((uint8_t)(frames + (phase)) >> 2) & 6)

extern uint8_t scene, frames, held, pressed;
// Unless this is set, the screen is visible and the game must call end_frame once in every frame.
extern uint8_t is_loading;

void start_console(void);
// Forgets the last scene's assets. The screen stays black until fade_to.
void begin_scene(uint8_t next);
void end_frame(void);
void fade_to(int8_t goal, void (*draw)(void));
void spell_out(uint8_t* tiles, const char* text);
// These take the middle of a sprite, in OAM's coordinates.
void show_metasprite(const metasprite_t* metasprite, uint8_t x, uint8_t y);
void show_flame(uint8_t tile, uint8_t x, uint8_t y);

// screens.c

enum { NO_ITEM, MOONSTONE, CROWN };
void show_title(void);
void show_item(uint8_t item);

// room.c

enum { HERO_LAMP, EMBER_LAMP, FIRST_BRAZIER_LAMP };
// The classes of the objects in the Tiled maps.
enum { NOTHING, START, TORCH, LAIR, BRAZIER, CHEST, GATE };
enum { MOST_THINGS = 6 };
#define TILE_AT(x, y) ((uint8_t)(((y)&0xF0) | (uint8_t)(x) >> 4))

typedef struct {
    uint8_t kind, x, y;
    uint8_t is_done;  // burning, or open
} thing_t;

extern thing_t things[MOST_THINGS];
extern uint8_t room, cold_braziers, solid[256];
// What takes a place in the room to OAM's coordinates.
extern uint8_t to_screen_x, to_screen_y;
#define IS_IN_VIEW(x, y) ((uint8_t)(x) < SCREENWIDTH + 16 && (uint8_t)((y)-8) < SCREENHEIGHT - 2)

void fill_room(void);
// Starts the scene, with the room as it was left.
void enter_room(void);
void aim_camera(void);
thing_t* thing_at(uint8_t tile);
void light_brazier(thing_t* brazier);
void draw_room(void);

// hero.c

#define MOST_HEARTS 3
#define MOST_MOONS 2

typedef struct {
    uint8_t x, y;
    int8_t dx, dy;  // the way that she faces
    uint8_t hearts, moons, item;
    uint8_t hurt, spell, ember;  // frames left of each
} hero_t;

extern hero_t hero;

// Returns what she has walked into, if anything.
thing_t* move_hero(void);
void hurt_hero(void);
void light_torch(void);
void draw_hero(void);

// foes.c

#define MOST_FOES 4
enum { ABSENT, GONE, DYING, LURKING, HUNTING };

typedef struct {
    uint8_t state, x, y, wait, lair_x, lair_y;
} foe_t;

extern foe_t foes[MOST_FOES];

void move_foes(void);
// Returns whether any was within reach.
uint8_t burn_foes(uint8_t x, uint8_t y, uint8_t reach);
void draw_foes(void);

// hud.c

void start_hud(void);
// It stays for a few seconds, and has up to 13 letters.
void say(const char* text);
// Returns 0 once the window is up to date.
uint8_t update_hud(void);

// sound.c

enum { THROW_SOUND, BURN_SOUND, HURT_SOUND, KINDLE_SOUND, SPELL_SOUND };
void start_sound(void);
void play_sound(uint8_t sound);
void play_fanfare(void);

#endif
