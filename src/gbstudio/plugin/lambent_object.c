// Show an Object. The object is drawn in the time that each frame leaves, and shown by the VBlank handler.
#pragma bank 255

#include <string.h>

#include "lambent.h"
#include "palette.h"

#define here lambent_wishes.here
#define routine(name, ...) ((UBYTE(*)(__VA_ARGS__))lambent_object.routines.name)
#define picture_is_ready() (*(volatile UBYTE*)lambent_object.state == 1)

#define LINES_FOR_MUSIC 24

static UWORD turn;

// The library's azimuth runs anticlockwise from the right.
static void set_pose(void) {
    routine(set_view, UWORD, UBYTE)(lambent_object.record, (UWORD)((turn >> 8) * lambent_object.views) >> 8);
    routine(set_light, UBYTE, UBYTE)(64 - (here.light_angle >> 8), lambent_object.zenith);
}

UBYTE lambent_show_object(void) BANKED {
    memset(&lambent_controls, 0, LAMBENT_RAM_SIZE);
    lambent_load_object(here.object);
    if (lambent_object.sprites_may_clash && allocated_sprite_tiles > LAMBENT_FIRST_SHARED_TILE - LAMBENT_EMOTE_TILES)
        return FALSE;
    MemcpyBanked((void*)lambent_object.library, lambent_object.library_code.ptr, lambent_object.library_size,
                 lambent_object.library_code.bank);
    lambent_keep_palettes();
    routine(reset, void)();
    // GB Studio does not brighten the art around it on a Game Boy Advance.
    routine(set_advance, UBYTE)(FALSE);
    routine(use_buffer, void*)(BkgPalette);
    if (!routine(start, UBYTE, void*)(lambent_object.init.bank, lambent_object.init.ptr)) return FALSE;
    turn = 0;
    set_pose();
    while (!picture_is_ready()) routine(work, UBYTE)(255);
    do {
        lambent_object_is_ready = TRUE;
        vsync();
    } while (picture_is_ready());
    return TRUE;
}

void lambent_hide_object(void) BANKED {
    lambent_object_is_ready = FALSE;
    routine(erase, UWORD)(lambent_object.record);
    lambent_restore_background();
}

void lambent_keep_object(void) BANKED {
    UBYTE lines;
    turn += here.turn_step;
    here.light_angle += here.light_step;
    set_pose();
    lines = LY_REG;
    lines = lambent_lines_after(lines);
    lines = lines > LINES_FOR_MUSIC ? lines - LINES_FOR_MUSIC : 0;
    // A step takes up to six lines. Dividing would put GBDK's routine for that into bank 0.
    routine(work, UBYTE)(1 + (lines >> 3) + (lines >> 5));
    // VBlank comes before the game goes on, so this is never left over for another scene.
    lambent_object_is_ready = picture_is_ready();
}
