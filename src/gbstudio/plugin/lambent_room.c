// Keeps a lit scene on the screen, in the time that the game leaves at the end of each frame.
#pragma bank 255

#include <string.h>

#include "data_manager.h"
#include "game_time.h"
#include "lambent.h"
#include "scroll.h"

#define here lambent_wishes.here
#define is_actors_turn() ((game_time & 3) == 2)
#define is_tiles_turn() ((game_time & 3) == 0)

#define FIRST_UI_TILE 192
#define SPARE_TILES 4      // for tiles that should have been shared, and were not
#define LINES_FOR_POOL 40  // an update ends only between rows of cells
#define LINES_FOR_ROW 72   // new light may change every cell of one
#define FLICKER_PERIOD 8   // frames
#define LINES_FOR_COLORS 80
#define LONGEST_WAIT 6  // frames, after which the light takes its time even if the game slows
#define LINES_FOR_ACTOR 32

// The engine has this, but no header for it.
void load_background(const background_t* background, UBYTE bank) BANKED;

lambent_room_t lambent_room;
lambent_lamp_t lambent_spot;
UBYTE lambent_has_new_light;

static UBYTE is_busy, is_drawing, lamps_are_late, actors_are_late;
static UBYTE lines_in_hand;
static UBYTE lamp_tiles;  // in each VRAM bank
static UBYTE camera_x_shown, camera_y_shown;
static UBYTE flickers[LAMBENT_LAMPS], flicker_times[LAMBENT_LAMPS], noise;

// The tiles that a pool takes from each VRAM bank, for each fourth radius.
static const UBYTE pool_tiles[] = {2, 4, 7, 11, 15, 21, 27, 33, 41, 49, 59, 69, 79, 91, 103, 116, 130, 145, 160};

void lambent_find_actor(const actor_t* actor) BANKED {
    lambent_spot.x = SUBPX_TO_PX((UWORD)(actor->pos.x + ((actor->bounds.left + actor->bounds.right) >> 1)));
    lambent_spot.y = SUBPX_TO_PX((UWORD)(actor->pos.y + ((actor->bounds.top + actor->bounds.bottom) >> 1)));
}

static UBYTE spot_is_in_view(void) {
    UBYTE reach = lambent_spot.radius + 16;
    return (UWORD)(lambent_spot.x - draw_scroll_x + reach) < (UWORD)(DEVICE_SCREEN_PX_WIDTH + 2 * reach) &&
           (UWORD)(lambent_spot.y - draw_scroll_y + reach) < (UWORD)(DEVICE_SCREEN_PX_HEIGHT + 2 * reach);
}

// Later lamps shrink if the pools in view would take more tiles than there are.
// In play the engine is given one change at a time, in turns, so that no frame has many to take.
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
        lambent_spot.radius = lambent_lamps_show ? wish->radius : 0;
        if (!(lambent_spot.radius | lamp->radius)) continue;
        if (lambent_spot.radius > lambent_room.radius) lambent_spot.radius = lambent_room.radius;
        if (wish->actor == LAMBENT_NO_ACTOR) {
            lambent_spot.x = wish->x;
            lambent_spot.y = wish->y;
        } else {
            const actor_t* actor = actors + wish->actor;
            lambent_find_actor(actor);
            if (actor->flags & ACTOR_FLAG_DISABLED) lambent_spot.radius = 0;
        }
        if (!spot_is_in_view()) lambent_spot.radius = 0;
        while (lambent_spot.radius && pool_tiles[lambent_spot.radius >> 2] > tiles)
            lambent_spot.radius = (lambent_spot.radius - 1) & ~3;
        if (lambent_spot.radius) tiles -= pool_tiles[lambent_spot.radius >> 2];
        if (wish->flicker) {
            if ((UBYTE)(game_time - flicker_times[i]) >= FLICKER_PERIOD) {
                flicker_times[i] = game_time;
                noise = noise * 5 + 1;
                flickers[i] = (UWORD)(noise * (UWORD)(wish->flicker + 1)) >> 8;
            }
            if (lambent_spot.radius > flickers[i]) lambent_spot.radius -= flickers[i];
        }
        if (lambent_spot.radius != lamp->radius || lambent_spot.x != lamp->x || lambent_spot.y != lamp->y) {
            if (i < first || !changes) {
                lamps_are_late = TRUE;
                if (!changes && !next_turn) next_turn = i;
                continue;
            }
            --changes;
            *lamp = lambent_spot;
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

static void take_new_light(void) {
    lambent_has_new_light = FALSE;
    lines_in_hand = LINES_FOR_ROW;
    lambent_set_controls();
    is_busy = lamps_are_late = actors_are_late = TRUE;
    lambent_recolor_actors();
}

#define camera_has_moved() (camera_x_shown != (UBYTE)draw_scroll_x || camera_y_shown != (UBYTE)draw_scroll_y)

// Whether the screen reaches a cell on this axis that it did not when the engine last saw it.
static UBYTE shows_new_cells(UBYTE before, UBYTE now) {
    if ((BYTE)(now - before) > 0) {
        --before;
        --now;
    }
    return (before ^ now) & 0xF8;
}

// Much quicker than placing them.
static UBYTE lamps_may_differ(void) {
    static struct {
        UWORD x, y;
        UBYTE flags;
    } carriers[LAMBENT_LAMPS], *seen;
    static const lambent_lamp_wish_t* wish;
    static UBYTE i, differs;
    differs = lamps_are_late;
    for (i = 0, wish = here.lamps, seen = carriers; i != LAMBENT_LAMPS; ++i, ++wish, ++seen) {
        if (!wish->radius) continue;
        if (wish->flicker && (UBYTE)(game_time - flicker_times[i]) >= FLICKER_PERIOD) differs = TRUE;
        if (wish->actor != LAMBENT_NO_ACTOR) {
            const actor_t* actor = actors + wish->actor;
            if (actor->pos.x == seen->x && actor->pos.y == seen->y && actor->flags == seen->flags) continue;
            seen->x = actor->pos.x;
            seen->y = actor->pos.y;
            seen->flags = actor->flags;
            differs = TRUE;
        }
    }
    return differs;
}

static UBYTE lines_left(void) {
    UBYTE line = LY_REG;
    return lambent_lines_after(line);
}

// The light takes only the time that the frame has left, unless it has long had none. But the engine must see the
// camera when that reaches new cells, in case it has not yet drawn them.
static void work(void) {
    static UBYTE frames_waited;
    UBYTE must_update = FALSE;
    UBYTE is_overdue = ++frames_waited >= LONGEST_WAIT;
    UBYTE lines = lines_left();
    if (camera_has_moved()) {
        must_update = shows_new_cells(camera_x_shown, draw_scroll_x) | shows_new_cells(camera_y_shown, draw_scroll_y);
        is_busy = TRUE;
        lamps_are_late |= lambent_lamps_show;
    }
    if (lambent_has_new_light || lambent_controls.wants_colors) {
        if (is_overdue || lines >= LINES_FOR_COLORS) {
            frames_waited = 0;
            is_overdue = FALSE;
            if (lambent_has_new_light) take_new_light();
            lambent_color_background();
        }
        if (!must_update) return;
    } else if (is_overdue || lines > lines_in_hand) {
        frames_waited = 0;
        if (!is_drawing && lamps_may_differ()) place_lamps(1);
        must_update |= is_busy;
    }
    if (!must_update) return;
    place_camera();
    lines = lines_left();
    is_busy = is_drawing =
        !lambent_call(&lambent_room.update, lines > lines_in_hand ? lines - lines_in_hand : is_overdue);
    if (!is_busy) lines_in_hand = LINES_FOR_POOL;
}

static void light_all_actors(void) {
    for (UBYTE i = LAMBENT_SPRITE_PALETTES; i; --i) lambent_measure_an_actor();
    while (lambent_light_an_actor()) {
    }
}

void lambent_finish_room(void) BANKED {
    do work();
    while (is_busy | lambent_has_new_light | lamps_are_late);
    light_all_actors();
}

// The screen is black for the few frames that this takes.
static void draw_room(void) {
    lambent_black_out();
    take_new_light();
    place_camera();
    place_lamps(LAMBENT_LAMPS);
    lambent_call(&lambent_room.enter, lambent_room.number);
    lambent_color_background();
    light_all_actors();
    pending_w_i = pending_h_i = 0;
}

UBYTE lambent_light_room(void) BANKED {
    UBYTE end_of_sprites = allocated_sprite_tiles + LAMBENT_EMOTE_TILES, tiles;
    if (end_of_sprites < LAMBENT_FIRST_SHARED_TILE) end_of_sprites = LAMBENT_FIRST_SHARED_TILE;
    if (allocated_sprite_tiles > FIRST_UI_TILE - LAMBENT_EMOTE_TILES) end_of_sprites = FIRST_UI_TILE;
    tiles = FIRST_UI_TILE - 1 - SPARE_TILES - (end_of_sprites - LAMBENT_FIRST_SHARED_TILE);
    lambent_load_room(here.room);
    if (tiles < lambent_room.shared_tiles) return FALSE;
    lamp_tiles = tiles - lambent_room.shared_tiles;
    lambent_keep_palettes();
    lambent_black_out();
    memset(&lambent_controls, 0, LAMBENT_RAM_SIZE);
    lambent_call(&lambent_room.start, end_of_sprites);
    lambent_room.map->follows = FALSE;
    lambent_room.map->period = 0;
    lambent_start_tiles();
    lambent_list_actors();
    draw_room();
    return TRUE;
}

void lambent_unlight_room(void) BANKED {
    far_ptr_t background;
    lambent_black_out();
    ReadBankedFarPtr(&background, (const UBYTE*)&((const scene_t*)current_scene.ptr)->background, current_scene.bank);
    load_background(background.ptr, background.bank);
    scroll_repaint();
    scroll_update();
    lambent_restore_background();
    lambent_restore_actors();
}

UBYTE lambent_keep_room(void) BANKED {
    // GB Studio draws the whole screen if the camera jumps by more than a cell.
    if ((UBYTE)((UBYTE)new_col - (UBYTE)current_col + 1) > 2 || (UBYTE)((UBYTE)new_row - (UBYTE)current_row + 1) > 2) {
        draw_room();
        return TRUE;
    }
    // It would draw the cells that scroll into view from the next frame on.
    pending_w_i = pending_h_i = 0;
    if (here.lights_actors && lambent_watch_actors()) actors_are_late = TRUE;
    if (lines_left() >= LINES_FOR_ACTOR) {
        if (lambent_room.mailboxes && is_tiles_turn() && lambent_read_mailboxes()) is_busy = TRUE;
        if (here.lights_actors && lambent_lamps_show && is_actors_turn() && lambent_measure_an_actor())
            actors_are_late = TRUE;
        if (actors_are_late) actors_are_late = lambent_light_an_actor();
    }
    if (is_busy | lambent_has_new_light | lamps_are_late | lambent_lamps_show || camera_has_moved()) {
        work();
        return TRUE;
    }
    return here.lights_actors | lambent_room.mailboxes;
}
