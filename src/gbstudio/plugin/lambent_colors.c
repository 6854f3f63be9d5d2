// The light's colours. They go into GB Studio's own tables of palettes, so its fades work on them.
#pragma bank 255

#include <string.h>

#include "fade_manager.h"
#include "lambent.h"
#include "palette.h"
#include "system.h"

#define here lambent_wishes.here
#define sun lambent_wishes.sun

#define LIGHT_AND_AMBIENT 3  // in `given`
#define PLAIN_BRIGHTNESS 128
// The sun's relief is that of a cell inside a pool's second ring, where the light is low.
#define SUN_LEVEL 0x5B
#define FAINT_SUN_LEVEL 0x3B
// From so much sun in each channel, the engine shows no lamps. From the second they are too faint to be worth a weaker
// relief.
#define DAYLIGHT 240
#define SUN_OUTSHINES 224

volatile UBYTE lambent_object_is_ready;
UBYTE lambent_lamps_show;

static palette_entry_t own_background[LAMBENT_PALETTES], own_sprites[LAMBENT_SPRITE_PALETTES];
static volatile UBYTE background_is_new, sprites_are_new;
static UBYTE is_installed;

// A cell's angle from a lamp that lies in each eighth of a turn, clockwise from the top.
static const UBYTE sun_angles[] = {0x68, 0x50, 0xD0, 0xE8, 0xA8, 0x90, 0x10, 0x28};

// A fade shows the tables at each of its steps. The game may have been writing a palette when the interrupt came.
static void show_in_vblank(void) NONBANKED {
    static UBYTE index, first, count;
    if (lambent_object_is_ready) {
        lambent_object_is_ready = FALSE;
        SWITCH_RAM(_current_ram_bank | LAMBENT_RAM_BANK);
        ((void (*)(void))lambent_object.routines.present)();
        first = lambent_object.first_palette;
        count = lambent_object.palettes;
        SWITCH_RAM(_current_ram_bank);
    } else if (background_is_new) {
        first = 0;
        count = LAMBENT_PALETTES;
    } else {
        if (!sprites_are_new) return;
        count = 0;
    }
    if (fade_timer) return;
    if (count) {
        if (count == LAMBENT_PALETTES) background_is_new = FALSE;
        index = BCPS_REG;
        set_bkg_palette(first, count, (const palette_color_t*)(BkgPalette + first));
        BCPS_REG = index;
    } else {
        sprites_are_new = FALSE;
        index = OCPS_REG;
        set_sprite_palette(0, LAMBENT_SPRITE_PALETTES, (const palette_color_t*)SprPalette);
        OCPS_REG = index;
    }
}

void lambent_keep_palettes(void) BANKED {
    memcpy(own_background, BkgPalette, sizeof(own_background));
    memcpy(own_sprites, SprPalette, sizeof(own_sprites));
    if (is_installed) return;
    is_installed = TRUE;
    CRITICAL { add_VBL(show_in_vblank); }
}

void lambent_restore_sprites(UBYTE palette) BANKED {
    memcpy(SprPalette + palette, own_sprites + palette, sizeof(palette_entry_t));
    sprites_are_new = TRUE;
}

void lambent_restore_background(void) BANKED {
    memcpy(BkgPalette, own_background, sizeof(own_background));
    background_is_new = TRUE;
}

void lambent_black_out(void) BANKED {
    memset(BkgPalette, 0, sizeof(own_background));
    fade_applypalettechange();
}

static UBYTE square_root(UWORD square) {
    UWORD root = 0;
    for (UWORD bit = 0x4000; bit; bit >>= 2) {
        UWORD trial = root | bit;
        root >>= 1;
        if (square < trial) continue;
        square -= trial;
        root |= bit;
    }
    return root;
}

// The engine has one colour of light, which lamps need. So the sun's relief is then a lamp's faintest ring, and the
// ambient light gives up as much. It returns 0 at night, when there is not so much to give up.
static UBYTE make_room_for_ring(void) {
    static UBYTE rings[3];
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE lamp = lambent_controls.light[i];
        rings[i] = (lamp >> 1) - (lamp >> 3);
        if (rings[i] > lambent_controls.ambient[i]) return FALSE;
    }
    // Light adds as the squares of these do, nearly.
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE all = lambent_controls.ambient[i];
        lambent_controls.ambient[i] = square_root((UWORD)(all + rings[i]) * (UBYTE)(all - rings[i]));
    }
    return TRUE;
}

void lambent_set_controls(void) BANKED {
    const UBYTE* lamp = here.has_lamp_color ? here.lamp_color : lambent_room.lamp_color;
    UBYTE level = 0, angle = 0, darkest = 255;
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE ambient = sun.is_set ? sun.slides[i].value : lambent_room.night[i];
        if (ambient < darkest) darkest = ambient;
        lambent_controls.ambient[i] = ambient;
        lambent_controls.light[i] = lamp[i];
    }
    lambent_lamps_show = here.lamps_on && darkest < (sun.has_relief ? SUN_OUTSHINES : DAYLIGHT);
    if (sun.has_relief) {
        if (!lambent_lamps_show) {
            level = SUN_LEVEL;
            for (UBYTE i = 0; i != 3; ++i) {
                UBYTE all = lambent_controls.light[i] = lambent_controls.ambient[i];
                lambent_controls.ambient[i] = all - (all >> 2);
            }
        } else if (make_room_for_ring()) {
            level = FAINT_SUN_LEVEL;
        }
        if (level) angle = sun_angles[sun.slides[LAMBENT_SUN_DIRECTION].value >> 5];
    }
    lambent_controls.brightness = PLAIN_BRIGHTNESS;
    // The engine has exact colours for the light that it was exported with.
    lambent_controls.given = 0;
    for (UBYTE i = 0; i != 3; ++i) {
        if (lambent_controls.light[i] != lambent_room.lamp_color[i] ||
            lambent_controls.ambient[i] != lambent_room.night[i])
            lambent_controls.given = LIGHT_AND_AMBIENT;
    }
    ++lambent_controls.changes;
    lambent_controls.wants_colors = TRUE;
    if (level == lambent_controls.sun_level && angle == lambent_controls.sun_angle) return;
    lambent_controls.sun_level = level;
    lambent_controls.sun_angle = angle;
    lambent_controls.sun_changed = TRUE;
}

void lambent_color_background(void) BANKED {
    lambent_controls.wants_colors = FALSE;
    lambent_call(&lambent_room.color, 0);
    background_is_new = TRUE;
}

// A sprite is never brighter than it was drawn.
void lambent_color_sprites(UBYTE palette, UBYTE level) BANKED {
    static UBYTE shares[3];  // in 16ths
    const UWORD* own = &own_sprites[palette].c1;
    UWORD* lit = &SprPalette[palette].c1;
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE share = (lambent_controls.ambient[i] >> 4) + ((UBYTE)((lambent_controls.light[i] >> 4) * level) >> 4) + 1;
        shares[i] = share > 16 ? 16 : share;
    }
    for (UBYTE i = 3; i; --i) {
        UWORD color = *own++;
        UBYTE red = (UBYTE)color & 31, green = (UBYTE)(color >> 5) & 31, blue = (UBYTE)(color >> 10) & 31;
        *lit++ = RGB((UWORD)(red * shares[0]) >> 4, (UWORD)(green * shares[1]) >> 4, (UWORD)(blue * shares[2]) >> 4);
    }
    sprites_are_new = TRUE;
}
