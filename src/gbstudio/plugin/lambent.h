// Lambent's light in a GB Studio game. Events change the wishes, and each frame makes the screen follow them.
#ifndef LAMBENT_H
#define LAMBENT_H

#include <gbdk/platform.h>

#include "bankdata.h"
#include "vm.h"

#define LAMBENT_LAMPS 4
#define LAMBENT_PALETTES 7  // the UI has the last
#define LAMBENT_SPRITE_PALETTES 8
#define LAMBENT_NO_ACTOR 255

// ---- The engine that lambent export wrote. Its RAM is the cartridge's last bank.

#define LAMBENT_RAM_BANK 3
#define LAMBENT_RAM_SIZE 0x2000

typedef struct {
    UBYTE wants_colors;
    UBYTE sun_level, sun_angle, sun_changed;
    UBYTE light[3], ambient[3], brightness, given, changes;
} lambent_controls_t;
#define lambent_controls (*(lambent_controls_t*)0xA000)

typedef struct {
    UWORD x, y;
    UBYTE radius;
} lambent_lamp_t;

typedef struct {
    UWORD camera_x, camera_y;
    UBYTE follows, period;
    lambent_lamp_t lamps[LAMBENT_LAMPS];
} lambent_map_t;

typedef struct {
    far_ptr_t start, color, enter, update, light_at;
    lambent_map_t* map;
    UBYTE number;
    UBYTE shared_tiles;  // the most that it takes from each VRAM bank, with no lamp
    UBYTE radius;        // the largest
    UBYTE night[3], lamp_color[3];
} lambent_room_t;

// As large as any room's.
BANKREF_EXTERN(lambent_blank_map)
extern const UBYTE lambent_blank_map[];

extern lambent_room_t lambent_room;
void lambent_load_room(UBYTE number) BANKED;
UBYTE lambent_call(const far_ptr_t* routine, UBYTE argument) NONBANKED;

// ---- The wishes. They take the place of the game's last variables, so a saved game has them.

typedef struct {
    UBYTE radius, flicker, actor;
    UWORD x, y;
} lambent_lamp_wish_t;

// These end with their scene, unless that is on the scene stack.
typedef struct {
    far_ptr_t scene;
    UBYTE depth;  // of the scene stack
    UBYTE room;   // from 1; 0 is unlit
    UBYTE lamps_on;
    lambent_lamp_wish_t lamps[LAMBENT_LAMPS];
    UBYTE has_lamp_color, lamp_color[3];
    UBYTE lights_actors, actors[LAMBENT_SPRITE_PALETTES];  // for each palette, 1 more than an actor's number
} lambent_scene_wishes_t;

// A byte on its way to another value, by `distance` over all the steps.
typedef struct {
    UBYTE value, distance;
    BYTE sign;
    UWORD remainder;
} lambent_slide_t;

#define LAMBENT_SUN_DIRECTION 3  // after red, green and blue. It runs clockwise from the top, in 256ths of a turn.
#define LAMBENT_SUN_PERIOD 8     // frames; new colours take about a third of one

typedef struct {
    UBYTE is_set, has_relief;
    UWORD steps, steps_left;
    lambent_slide_t slides[4];
} lambent_sun_t;

typedef struct {
    lambent_scene_wishes_t here;
    lambent_sun_t sun;
} lambent_wishes_t;

#define LAMBENT_VARIABLES 40
#define lambent_wishes (*(lambent_wishes_t*)&script_memory[VM_HEAP_SIZE - LAMBENT_VARIABLES])

// ---- lambent_scene.c

// For an event, before it changes the scene's wishes, and after it has changed any.
void lambent_claim_scene(void) BANKED;
void lambent_follow_wishes(void) BANKED;

// ---- lambent_colors.c

void lambent_keep_palettes(void) BANKED;
void lambent_restore_palettes(void) BANKED;
void lambent_black_out(void) BANKED;
// Returns whether it changed.
UBYTE lambent_step_sun(void) BANKED;
// These need the engine's RAM.
void lambent_set_controls(void) BANKED;
void lambent_color_background(void) BANKED;
void lambent_color_sprites(UBYTE palette, UBYTE light) BANKED;
void lambent_restore_sprites(UBYTE palette) BANKED;

#endif
