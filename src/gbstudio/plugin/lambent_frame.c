// The plugin's place in GB Studio's frame, and in its changes of scene.
#pragma bank 255

#include <string.h>

#include "data/game_globals.h"
#include "data_manager.h"
#include "fade_manager.h"
#include "lambent.h"
#include "scroll.h"
#include "system.h"
#include "vm_exceptions.h"

#if MAX_GLOBAL_VARS > VM_HEAP_SIZE - LAMBENT_VARIABLES
#error "Lambent needs the room of 48 of the game's 768 variables. Use fewer variables."
#endif
typedef char wishes_must_fit[sizeof(lambent_wishes_t) <= 2 * LAMBENT_VARIABLES ? 1 : -1];

#define here lambent_wishes.here
#define sun lambent_wishes.sun

#define FADED_OUT 5
#define LAST_MOMENT 138  // from this line on, even looking for work could cost the game its frame
// GB Studio resets its scrolling for a new scene, and for a saved game.
#define scene_is_new() ((UBYTE)current_col == 255)
#define view_is_the_same() (!scene_is_new() && draw_scroll_x == camera_x_seen && draw_scroll_y == camera_y_seen)

UBYTE lambent_is_awake;

static UBYTE shown_room, shown_object;
static UBYTE game_ram_bank;
static INT16 camera_x_seen, camera_y_seen;

UBYTE lambent_call(const far_ptr_t* routine, UBYTE argument) NONBANKED {
    UBYTE bank = CURRENT_BANK;
    SWITCH_ROM(routine->bank);
    argument = ((UBYTE(*)(UBYTE))(UWORD)routine->ptr)(argument);
    SWITCH_ROM(bank);
    return argument;
}

// The VBlank handler maps GB Studio's record of the bank again when it has finished.
static void open_ram(void) {
    game_ram_bank = _current_ram_bank;
    _current_ram_bank = game_ram_bank | LAMBENT_RAM_BANK;
    SWITCH_RAM(_current_ram_bank);
}

static void close_ram(void) {
    _current_ram_bank = game_ram_bank;
    SWITCH_RAM(game_ram_bank);
}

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

// Returns whether it changed.
static UBYTE step_sun(void) {
    static lambent_slide_t* slide;
    UBYTE has_changed = FALSE;
    --sun.steps_left;
    for (slide = sun.slides; slide != sun.slides + 4; ++slide) {
        UWORD remainder = slide->remainder + slide->distance;
        for (; remainder >= sun.steps; remainder -= sun.steps) {
            slide->value += slide->sign;
            has_changed = TRUE;
        }
        slide->remainder = remainder;
    }
    return has_changed;
}

void lambent_claim_scene(void) BANKED {
    if (is_this_scene()) return;
    memset(&here, 0, sizeof(here));
    here.scene = current_scene;
    here.depth = scene_stack_ptr - scene_stack;
}

// A room and an object would need the same RAM, so no scene wishes for both.
void lambent_follow_wishes(void) BANKED {
    if (!_is_CGB) return;
    lambent_is_awake = TRUE;
    if (!is_this_scene() || !(shown_room || shown_object || has_own_ram())) return;
    lambent_has_new_light = TRUE;
    open_ram();
    if (shown_room && !here.room) {
        shown_room = 0;
        lambent_unlight_room();
    }
    if (shown_object && shown_object != here.object) {
        shown_object = 0;
        lambent_hide_object();
    }
    if (here.object && !shown_object && lambent_show_object()) shown_object = here.object;
    if (shown_room) {
        lambent_list_actors();
        // No frame ends between a scene's first events and its fade.
        if (fade_timer == FADED_OUT) lambent_finish_room();
    } else if (here.room && lambent_light_room()) {
        shown_room = here.room;
    }
    close_ram();
}

// GB Studio has put the scene's own tiles and palettes back.
static void begin_scene(void) {
    UBYTE depth = scene_stack_ptr - scene_stack;
    UBYTE is_popped = vm_exception_code == EXCEPTION_CHANGE_SCENE && vm_exception_params_offset == scene_stack_ptr;
    UBYTE lasts = vm_exception_code == EXCEPTION_LOAD || (is_this_scene() ? is_popped : depth > here.depth);
    shown_room = shown_object = 0;
    if (!lasts) memset(&here, 0, sizeof(here));
    lambent_follow_wishes();
}

void lambent_end_frame(void) BANKED {
    static UBYTE sun_time;
    if ((UBYTE)(LY_REG - LAST_MOMENT) < DEVICE_SCREEN_PX_HEIGHT - LAST_MOMENT && view_is_the_same()) return;
    camera_x_seen = draw_scroll_x;
    camera_y_seen = draw_scroll_y;
    if (!_is_CGB) return;
    if (scene_is_new()) {
        begin_scene();
        return;
    }
    lambent_is_awake = shown_object;
    if (sun.steps_left) {
        lambent_is_awake = TRUE;
        if (++sun_time == LAMBENT_SUN_PERIOD) {
            sun_time = 0;
            if (step_sun()) lambent_has_new_light = TRUE;
        }
    }
    if (!(shown_room | shown_object)) return;
    open_ram();
    if (shown_object) {
        lambent_keep_object();
    } else if (lambent_keep_room()) {
        lambent_is_awake = TRUE;
    }
    close_ram();
}

// GB Studio has no hook for each frame, but every one of its loops ends a frame by calling this function of GBDK's:
// in play, in a locked script, in dialogue and in a menu. The linker takes this one in place of the library's.
// It hides only the sprites that showed when this table was last filled, which more than pays for a frame at rest.
void hide_sprites_range(UBYTE from, UBYTE to) NONBANKED {
    static UBYTE last_table, last_end, other_end;
    if (to == MAX_HARDWARE_SPRITES) {
        if (last_table != __render_shadow_OAM) {
            last_table = __render_shadow_OAM;
            to = other_end;
            other_end = last_end;
        } else {
            to = last_end;
        }
        last_end = from;
    }
    for (; from < to; ++from) *(UBYTE*)((UWORD)__render_shadow_OAM << 8 | (UBYTE)(from << 2)) = 0;
    if (lambent_is_awake || !view_is_the_same()) lambent_end_frame();
}
