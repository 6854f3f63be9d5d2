// Lambent's light in a GB Studio game. Events change the wishes, and each frame makes the screen follow them.
#ifndef LAMBENT_H
#define LAMBENT_H

#include <gbdk/platform.h>

#include "actor.h"
#include "bankdata.h"
#include "vm.h"

#define LAMBENT_LAMPS 4
#define LAMBENT_PALETTES 7  // the UI has the last
#define LAMBENT_SPRITE_PALETTES 8
#define LAMBENT_NO_ACTOR 255
#define LAMBENT_EMOTE_TILES 4          // they follow the scene's sprites
#define LAMBENT_FIRST_SHARED_TILE 128  // from here on, a sprite's tile is the background's too

// The engine has these, but no header for them.
extern INT16 current_col, new_col, current_row, new_row;

// ---- The engine that lambent export wrote. Its RAM is the cartridge's last bank.

#define LAMBENT_RAM_BANK 3
#define LAMBENT_RAM_SIZE 0x2000
#define LAMBENT_OWN_RAM 0xBF00  // its last page is the C's

typedef struct {
    UBYTE wants_colors;
    UBYTE sun_level, sun_angle, sun_changed, animations_changed;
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

// A tile that Replace Tile can change.
typedef struct {
    UWORD cell;
    UBYTE unused[3];
} lambent_animation_t;

typedef struct {
    far_ptr_t start, color, enter, update, light_at;
    lambent_map_t* map;
    UBYTE number;
    UBYTE shared_tiles;  // the most that it takes from each VRAM bank, with no lamp
    UBYTE radius;        // the largest
    UBYTE night[3], lamp_color[3];
    far_ptr_t mailbox_map, rules;  // see lambent_tiles.c
    lambent_animation_t* animations;
    UBYTE mailboxes, empty_mark;
} lambent_room_t;

// As large as any room's.
BANKREF_EXTERN(lambent_blank_map)
extern const UBYTE lambent_blank_map[];

extern lambent_room_t lambent_room;
void lambent_load_room(UBYTE number) BANKED;

// The addresses are in the plugin's RAM, where its library runs.
typedef struct {
    far_ptr_t library_code, init;
    UWORD library_size, library, record, state;
    UBYTE views, zenith, first_palette, palettes, sprites_may_clash;
    struct {
        UWORD reset, set_advance, use_buffer, start, set_view, set_light, work, present, erase;
    } routines;
} lambent_object_t;

#define lambent_object (*(lambent_object_t*)LAMBENT_OWN_RAM)
void lambent_load_object(UBYTE number) BANKED;

// ---- The sprites' shadings, which the event Light an Actor writes when the game is built.

#define LAMBENT_AS_DRAWN 8  // after the eight directions of the light, which run anticlockwise from the right
#define LAMBENT_LAST_PIECE 255

// One of a frame's hardware sprites. If the frame shows its tile both ways round, one way has a twin tile.
typedef struct {
    UBYTE tile, attributes;  // its flips and its VRAM bank
    UBYTE twin;              // 0, or 1 more than that tile's place among the sheet's twins
    const UBYTE* pixels[LAMBENT_AS_DRAWN + 1];
} lambent_piece_t;

// A list of these ends with one that has no frames.
typedef struct {
    far_ptr_t sheet;
    const far_ptr_t* frames;  // to each one's pieces
    UBYTE piece_tiles, twin_tiles;
} lambent_sprite_t;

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
    far_ptr_t sprites;                                     // their list, or bank 0
    UBYTE object;                                          // from 1
    UWORD turn_step, light_angle, light_step;              // in 65536ths of a turn
} lambent_scene_wishes_t;

// A byte on its way to another value, by `distance` over all the steps.
typedef struct {
    UBYTE value, distance;
    BYTE sign;
    UWORD remainder;
} lambent_slide_t;

#define LAMBENT_SUN_DIRECTION 3  // after red, green and blue. It runs clockwise from the top, in 256ths of a turn.
#define LAMBENT_SUN_PERIOD 10    // frames; new colours take nearly half of one

typedef struct {
    UBYTE is_set, has_relief;
    UWORD steps, steps_left;
    lambent_slide_t slides[4];
} lambent_sun_t;

typedef struct {
    lambent_scene_wishes_t here;
    lambent_sun_t sun;
} lambent_wishes_t;

#define LAMBENT_VARIABLES 48
#define lambent_wishes (*(lambent_wishes_t*)&script_memory[VM_HEAP_SIZE - LAMBENT_VARIABLES])

// ---- lambent_frame.c

// While this is 0 and the camera rests, a frame has nothing to do.
extern UBYTE lambent_is_awake;
// From this line until VBlank.
#define lambent_lines_after(line) \
    ((UBYTE)((line) < DEVICE_SCREEN_PX_HEIGHT ? DEVICE_SCREEN_PX_HEIGHT - (line) : DEVICE_SCREEN_PX_HEIGHT))
UBYTE lambent_call(const far_ptr_t* routine, UBYTE argument) NONBANKED;
// For an event, before it changes the scene's wishes, and after it has changed any.
void lambent_claim_scene(void) BANKED;
void lambent_follow_wishes(void) BANKED;

// All that follows needs the plugin's RAM, which lambent_frame.c maps. Those that keep something up return whether the
// next frame has work.

// ---- lambent_room.c

extern UBYTE lambent_has_new_light;
// Returns 0, and leaves the scene unlit, if there are too few tiles.
UBYTE lambent_light_room(void) BANKED;
void lambent_unlight_room(void) BANKED;
UBYTE lambent_keep_room(void) BANKED;
// For a scene that is faded out.
void lambent_finish_room(void) BANKED;
// The middle of its collision box, which is never in a wall, goes into lambent_spot.
extern lambent_lamp_t lambent_spot;
void lambent_find_actor(const actor_t* actor) BANKED;

// ---- lambent_actors.c

// After the wishes have changed.
void lambent_list_actors(void) BANKED;
void lambent_restore_actors(void) BANKED;
// After the light's colours have.
void lambent_recolor_actors(void) BANKED;
// Looks at the light on the next in turn. Returns whether that has changed.
UBYTE lambent_measure_an_actor(void) BANKED;
// Makes one change to a palette or to tiles. Returns 0 if there was none to make.
UBYTE lambent_light_an_actor(void) BANKED;
// For each frame, once its sprites are listed. Returns whether an actor has a new picture to shade.
UBYTE lambent_watch_actors(void) BANKED;

// ---- lambent_tiles.c

void lambent_start_tiles(void) BANKED;
// Returns whether a Replace Tile has changed any.
UBYTE lambent_read_mailboxes(void) BANKED;

// ---- lambent_object.c

// Returns 0 if the scene's sprites have its tiles.
UBYTE lambent_show_object(void) BANKED;
void lambent_hide_object(void) BANKED;
void lambent_keep_object(void) BANKED;

// ---- lambent_colors.c

// The VBlank handler shows the object's picture, and then clears this.
extern volatile UBYTE lambent_object_is_ready;
void lambent_keep_palettes(void) BANKED;
void lambent_restore_background(void) BANKED;
void lambent_black_out(void) BANKED;
// Also sets lambent_lamps_show.
extern UBYTE lambent_lamps_show;
void lambent_set_controls(void) BANKED;
void lambent_color_background(void) BANKED;
// `level` is from 0 to 15.
void lambent_color_sprites(UBYTE palette, UBYTE level) BANKED;
void lambent_restore_sprites(UBYTE palette) BANKED;

#endif
