// Keeps a lit scene on the screen, in the time that the game leaves at the end of each frame.
#pragma bank 255

#include <string.h>

#include "actor.h"
#include "data/game_globals.h"
#include "data_manager.h"
#include "fade_manager.h"
#include "game_time.h"
#include "lambent.h"
#include "scroll.h"
#include "system.h"
#include "vm_exceptions.h"

#if MAX_GLOBAL_VARS > VM_HEAP_SIZE - LAMBENT_VARIABLES
#error "Lambent needs the room of 40 of the game's 768 variables. Use fewer variables."
#endif
typedef char wishes_must_fit[sizeof(lambent_wishes_t) <= 2 * LAMBENT_VARIABLES ? 1 : -1];

#define here lambent_wishes.here
#define is_actors_turn() ((game_time & 3) == 2)

#define FADED_OUT 5
#define FIRST_SPRITE_TILE 128
#define FIRST_UI_TILE 192
#define EMOTE_TILES 4
#define SPARE_TILES 4      // for tiles that should have been shared, and were not
#define LINES_IN_HAND 48   // an update ends only between rows of cells
#define FLICKER_PERIOD 8   // frames
#define LINES_TO_BEGIN 72  // new colours, or a lamp's shadows
#define LONGEST_WAIT 6     // frames, after which the light takes its time even if the game slows
#define UNKNOWN_LIGHT 255  // no level is so high

// The engine has these, but no header for them.
extern INT16 current_col, new_col, current_row, new_row;
void load_background(const background_t* background, UBYTE bank) BANKED;

lambent_room_t lambent_room;

static UBYTE shown_room, is_busy, is_drawing, lamps_are_late, has_new_light;
static UBYTE lamp_tiles;  // in each VRAM bank
static UBYTE game_ram_bank;
static UBYTE camera_x_shown, camera_y_shown;
static UBYTE flickers[LAMBENT_LAMPS], flicker_times[LAMBENT_LAMPS], noise;
static UBYTE next_palette, sprite_lights[LAMBENT_SPRITE_PALETTES];
static lambent_lamp_t spot;

// The tiles that a pool takes from each VRAM bank, for each fourth radius.
static const UBYTE pool_tiles[] = {2, 4, 7, 11, 15, 21, 27, 33, 41, 49, 59, 69, 79, 91, 103, 116, 130, 145, 160};

UBYTE lambent_call(const far_ptr_t* routine, UBYTE argument) NONBANKED {
    UBYTE bank = CURRENT_BANK;
    SWITCH_ROM(routine->bank);
    argument = ((UBYTE(*)(UBYTE))(UWORD)routine->ptr)(argument);
    SWITCH_ROM(bank);
    return argument;
}

static UBYTE light_at_spot(void) NONBANKED {
    UBYTE bank = CURRENT_BANK, light;
    SWITCH_ROM(lambent_room.light_at.bank);
    light = ((UBYTE(*)(UWORD, UWORD))(UWORD)lambent_room.light_at.ptr)(spot.x, spot.y);
    SWITCH_ROM(bank);
    return light;
}

static void open_ram(void) {
    game_ram_bank = _current_ram_bank;
    SWITCH_RAM(LAMBENT_RAM_BANK | (game_ram_bank & RUMBLE_ENABLE));
}

static void close_ram(void) { SWITCH_RAM(game_ram_bank); }

// On a cartridge with less RAM than its header says, the last bank is the first, which has the saved games.
static UBYTE has_own_ram(void) {
    volatile UBYTE* byte = &lambent_controls.wants_colors;
    UBYTE saved, other, is_own;
    SWITCH_RAM(0);
    saved = *byte;
    other = ~saved;
    SWITCH_RAM(LAMBENT_RAM_BANK);
    *byte = other;
    is_own = *byte == other;
    SWITCH_RAM(0);
    if (*byte != saved) {
        *byte = saved;
        is_own = FALSE;
    }
    SWITCH_RAM(_current_ram_bank);
    return is_own;
}

static UBYTE is_this_scene(void) {
    return here.scene.ptr == current_scene.ptr && here.scene.bank == current_scene.bank;
}

// The middle of its collision box is never in a wall.
static void find_actor(const actor_t* actor) {
    spot.x = SUBPX_TO_PX((UWORD)(actor->pos.x + ((actor->bounds.left + actor->bounds.right) >> 1)));
    spot.y = SUBPX_TO_PX((UWORD)(actor->pos.y + ((actor->bounds.top + actor->bounds.bottom) >> 1)));
}

static UBYTE spot_is_in_view(void) {
    UBYTE reach = spot.radius + 16;
    return (UWORD)(spot.x - draw_scroll_x + reach) < (UWORD)(DEVICE_SCREEN_PX_WIDTH + 2 * reach) &&
           (UWORD)(spot.y - draw_scroll_y + reach) < (UWORD)(DEVICE_SCREEN_PX_HEIGHT + 2 * reach);
}

// Later lamps shrink if the pools in view would take more tiles than there are.
// Casting shadows is slow and cannot pause, so in play the engine is given one change at a time, in turns.
static void place_lamps(UBYTE changes) {
    static const lambent_lamp_wish_t* wish;
    static lambent_lamp_t* lamp;
    static UBYTE tiles, i, next_turn;
    UBYTE first = changes == 1 ? next_turn : 0;
    next_turn = lamps_are_late = 0;
    wish = here.lamps;
    lamp = lambent_room.map->lamps;
    tiles = lamp_tiles;
    for (i = 0; i != LAMBENT_LAMPS; ++i, ++wish, ++lamp) {
        spot.radius = wish->radius;
        if (!(spot.radius | lamp->radius)) continue;
        if (spot.radius > lambent_room.radius) spot.radius = lambent_room.radius;
        if (wish->actor == LAMBENT_NO_ACTOR) {
            spot.x = wish->x;
            spot.y = wish->y;
        } else {
            const actor_t* actor = actors + wish->actor;
            find_actor(actor);
            if (actor->flags & ACTOR_FLAG_DISABLED) spot.radius = 0;
        }
        if (!spot_is_in_view()) spot.radius = 0;
        while (spot.radius && pool_tiles[spot.radius >> 2] > tiles) spot.radius = (spot.radius - 1) & ~3;
        if (spot.radius) tiles -= pool_tiles[spot.radius >> 2];
        if (wish->flicker) {
            if ((UBYTE)(game_time - flicker_times[i]) >= FLICKER_PERIOD) {
                flicker_times[i] = game_time;
                noise = noise * 5 + 1;
                flickers[i] = (UWORD)(noise * (UWORD)(wish->flicker + 1)) >> 8;
            }
            if (spot.radius > flickers[i]) spot.radius -= flickers[i];
        }
        if (spot.radius != lamp->radius || spot.x != lamp->x || spot.y != lamp->y) {
            if (i < first || !changes) {
                lamps_are_late = TRUE;
                if (!changes && !next_turn) next_turn = i;
                continue;
            }
            --changes;
            *lamp = spot;
            is_busy = TRUE;
        }
    }
}

static void place_camera(void) {
    lambent_map_t* map = lambent_room.map;
    map->camera_x = draw_scroll_x;
    map->camera_y = draw_scroll_y;
    camera_x_shown = (UBYTE)draw_scroll_x;
    camera_y_shown = (UBYTE)draw_scroll_y;
}

static void light_next_actor(void) {
    UBYTE actor, light;
    if (!here.lights_actors) return;
    do {
        next_palette = (next_palette + 1) & (LAMBENT_SPRITE_PALETTES - 1);
        actor = here.actors[next_palette];
    } while (!actor);
    find_actor(actors + (UBYTE)(actor - 1));
    light = light_at_spot() >> 4;
    if (light == sprite_lights[next_palette]) return;
    sprite_lights[next_palette] = light;
    lambent_color_sprites(next_palette, light);
}

static void take_new_light(void) {
    has_new_light = FALSE;
    lambent_set_controls();
    memset(sprite_lights, UNKNOWN_LIGHT, sizeof(sprite_lights));
    is_busy = lamps_are_late = TRUE;
}

static UBYTE lines_left(void) {
    UBYTE line = LY_REG;
    return line < DEVICE_SCREEN_PX_HEIGHT ? DEVICE_SCREEN_PX_HEIGHT - line : DEVICE_SCREEN_PX_HEIGHT;
}

// The engine's window moves when the camera passes the middle of a cell.
static UBYTE window_must_move(void) {
    return ((UBYTE)(camera_x_shown + 4) ^ (UBYTE)((UBYTE)draw_scroll_x + 4) |
            (UBYTE)(camera_y_shown + 4) ^ (UBYTE)((UBYTE)draw_scroll_y + 4)) &
           0xF8;
}

// Only new cells cannot wait. The light waits for a frame with more time, and does one thing in each.
static void work(void) {
    static UBYTE frames_waited;
    UBYTE must_move = window_must_move(), lines = lines_left();
    if (!must_move) {
        if (lines < (is_drawing ? LINES_IN_HAND : LINES_TO_BEGIN) && ++frames_waited != LONGEST_WAIT) return;
        frames_waited = 0;
    }
    open_ram();
    place_camera();
    if (!must_move && (has_new_light || lambent_controls.wants_colors)) {
        if (has_new_light) take_new_light();
        lambent_color_background();
    } else {
        if (!must_move) {
            if (!is_drawing && (here.lamps_on | lamps_are_late)) place_lamps(1);
            if (is_actors_turn()) light_next_actor();
        }
        lines = lines_left();
        lines = lines > LINES_IN_HAND && !must_move ? lines - LINES_IN_HAND : 1;
        if (is_busy || must_move) is_busy = is_drawing = !lambent_call(&lambent_room.update, lines);
    }
    close_ram();
}

// The screen is black for the few frames that this takes.
static void draw_room(void) {
    lambent_black_out();
    open_ram();
    take_new_light();
    place_camera();
    place_lamps(LAMBENT_LAMPS);
    lambent_call(&lambent_room.enter, lambent_room.number);
    lambent_color_background();
    for (UBYTE i = LAMBENT_SPRITE_PALETTES; i; --i) light_next_actor();
    close_ram();
    pending_w_i = pending_h_i = 0;
}

// The scene stays unlit if there is no room for the light.
static void light_scene(void) {
    UBYTE end_of_sprites = allocated_sprite_tiles + EMOTE_TILES, tiles;
    if (end_of_sprites < FIRST_SPRITE_TILE) end_of_sprites = FIRST_SPRITE_TILE;
    if (allocated_sprite_tiles > FIRST_UI_TILE - EMOTE_TILES) end_of_sprites = FIRST_UI_TILE;
    tiles = FIRST_UI_TILE - 1 - SPARE_TILES - (end_of_sprites - FIRST_SPRITE_TILE);
    lambent_load_room(here.room);
    if (tiles < lambent_room.shared_tiles || !has_own_ram()) return;
    lamp_tiles = tiles - lambent_room.shared_tiles;
    shown_room = here.room;
    // Replace Tile finds its tile through these maps. Now it finds tile 0, which no cell shows.
    image_bank = image_attr_bank = BANK(lambent_blank_map);
    image_ptr = image_attr_ptr = (UBYTE*)lambent_blank_map;
    lambent_keep_palettes();
    open_ram();
    memset(&lambent_controls, 0, LAMBENT_RAM_SIZE);
    lambent_call(&lambent_room.start, end_of_sprites);
    lambent_room.map->follows = FALSE;
    lambent_room.map->period = 0;
    close_ram();
    draw_room();
}

static void unlight_scene(void) {
    far_ptr_t background;
    shown_room = 0;
    lambent_black_out();
    ReadBankedFarPtr(&background, (const UBYTE*)&((const scene_t*)current_scene.ptr)->background, current_scene.bank);
    load_background(background.ptr, background.bank);
    scroll_repaint();
    scroll_update();
    lambent_restore_palettes();
}

void lambent_claim_scene(void) BANKED {
    if (is_this_scene()) return;
    memset(&here, 0, sizeof(here));
    here.scene = current_scene;
    here.depth = scene_stack_ptr - scene_stack;
}

void lambent_follow_wishes(void) BANKED {
    if (!_is_CGB || !is_this_scene()) return;
    has_new_light = TRUE;
    if (!shown_room) {
        if (here.room) light_scene();
    } else if (!here.room) {
        unlight_scene();
    } else if (fade_timer == FADED_OUT) {
        // No frame ends between a scene's first events and its fade.
        do work();
        while (is_busy | has_new_light | lamps_are_late);
        open_ram();
        for (UBYTE i = LAMBENT_SPRITE_PALETTES; i; --i) light_next_actor();
        close_ram();
    }
}

// GB Studio has put the scene's own tiles and palettes back.
static void begin_scene(void) {
    UBYTE depth = scene_stack_ptr - scene_stack;
    UBYTE is_popped = vm_exception_code == EXCEPTION_CHANGE_SCENE && vm_exception_params_offset == scene_stack_ptr;
    UBYTE lasts = vm_exception_code == EXCEPTION_LOAD || (is_this_scene() ? is_popped : depth > here.depth);
    shown_room = 0;
    if (!lasts) memset(&here, 0, sizeof(here));
    lambent_follow_wishes();
}

void lambent_end_frame(void) BANKED {
    if (!_is_CGB) return;
    // GB Studio draws the whole screen for a new scene, and if the camera jumps by more than a cell.
    if ((UBYTE)((UBYTE)new_col - (UBYTE)current_col + 1) > 2 || (UBYTE)((UBYTE)new_row - (UBYTE)current_row + 1) > 2 ||
        (UBYTE)current_col == 255) {
        if ((UBYTE)current_col == 255) {
            begin_scene();
        } else if (shown_room) {
            draw_room();
        }
        return;
    }
    if (lambent_wishes.sun.steps_left && (game_time & (LAMBENT_SUN_PERIOD - 1)) == 0 && lambent_step_sun())
        has_new_light = TRUE;
    if (!shown_room) return;
    // It would draw the cells that scroll into view from the next frame on.
    pending_w_i = pending_h_i = 0;
    if (is_busy | has_new_light | lamps_are_late | here.lamps_on || (here.lights_actors && is_actors_turn()) ||
        window_must_move())
        work();
}

// GB Studio has no hook for each frame, but every one of its loops ends a frame by calling this function of GBDK's:
// in play, in a locked script, in dialogue and in a menu. The linker takes this one in place of the library's.
void hide_sprites_range(UBYTE from, UBYTE to) NONBANKED {
    if (from < to) {
        UBYTE* y = (UBYTE*)((UWORD)__render_shadow_OAM << 8 | (UBYTE)(from << 2));
        UBYTE count = to - from;
        do {
            *y = 0;
            y += sizeof(OAM_item_t);
        } while (--count);
    }
    lambent_end_frame();
}
