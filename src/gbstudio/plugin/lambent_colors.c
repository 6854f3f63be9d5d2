// The light's colours. They go into GB Studio's own tables of palettes, so its fades work on them.
#pragma bank 255

#include <string.h>

#include "fade_manager.h"
#include "lambent.h"
#include "palette.h"

#define here lambent_wishes.here
#define sun lambent_wishes.sun

#define LIGHT_AND_AMBIENT 3  // in `given`
#define PLAIN_BRIGHTNESS 128
// The sun's relief is that of a cell inside a pool's second ring, where the light is low.
#define SUN_LEVEL 0x5B

static palette_entry_t own_background[LAMBENT_PALETTES], own_sprites[LAMBENT_SPRITE_PALETTES];
static volatile UBYTE background_is_new, sprites_are_new;
static UBYTE is_installed;

// A cell's angle from a lamp that lies in each eighth of a turn, clockwise from the top.
static const UBYTE sun_angles[] = {0x68, 0x50, 0xD0, 0xE8, 0xA8, 0x90, 0x10, 0x28};

// A fade shows the tables at each of its steps. The game may have been writing a palette when the interrupt came.
static void show_palettes(void) NONBANKED {
    UBYTE index;
    if (fade_timer) return;
    if (background_is_new) {
        background_is_new = FALSE;
        index = BCPS_REG;
        set_bkg_palette(0, LAMBENT_PALETTES, (const palette_color_t*)BkgPalette);
        BCPS_REG = index;
    } else if (sprites_are_new) {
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
    CRITICAL { add_VBL(show_palettes); }
}

void lambent_restore_sprites(UBYTE palette) BANKED {
    if (!is_installed || !here.room) return;
    memcpy(SprPalette + palette, own_sprites + palette, sizeof(palette_entry_t));
    sprites_are_new = TRUE;
}

void lambent_restore_palettes(void) BANKED {
    memcpy(BkgPalette, own_background, sizeof(own_background));
    for (UBYTE i = 0; i != LAMBENT_SPRITE_PALETTES; ++i) {
        if (here.actors[i]) memcpy(SprPalette + i, own_sprites + i, sizeof(palette_entry_t));
    }
    background_is_new = sprites_are_new = TRUE;
}

void lambent_black_out(void) BANKED {
    memset(BkgPalette, 0, sizeof(own_background));
    fade_applypalettechange();
}

UBYTE lambent_step_sun(void) BANKED {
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

// The engine has one colour of light. Lamps have it while any is on, and otherwise the sun does.
void lambent_set_controls(void) BANKED {
    UBYTE has_relief = sun.has_relief && !here.lamps_on;
    UBYTE level = has_relief ? SUN_LEVEL : 0;
    UBYTE angle = has_relief ? sun_angles[sun.slides[LAMBENT_SUN_DIRECTION].value >> 5] : 0;
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE ambient = sun.is_set ? sun.slides[i].value : lambent_room.night[i];
        UBYTE light = here.has_lamp_color ? here.lamp_color[i] : lambent_room.lamp_color[i];
        if (has_relief) {
            light = ambient;
            ambient -= ambient >> 2;
        }
        lambent_controls.light[i] = light;
        lambent_controls.ambient[i] = ambient;
    }
    lambent_controls.brightness = PLAIN_BRIGHTNESS;
    lambent_controls.given = LIGHT_AND_AMBIENT;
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

// A sprite is never brighter than it was drawn. `light` is from 0 to 15.
void lambent_color_sprites(UBYTE palette, UBYTE light) BANKED {
    static UBYTE shares[3];  // in 16ths
    const UWORD* own = &own_sprites[palette].c1;
    UWORD* lit = &SprPalette[palette].c1;
    for (UBYTE i = 0; i != 3; ++i) {
        UBYTE share = (lambent_controls.ambient[i] >> 4) + ((UBYTE)((lambent_controls.light[i] >> 4) * light) >> 4) + 1;
        shares[i] = share > 16 ? 16 : share;
    }
    for (UBYTE i = 3; i; --i) {
        UWORD color = *own++;
        UBYTE red = (UBYTE)color & 31, green = (UBYTE)(color >> 5) & 31, blue = (UBYTE)(color >> 10) & 31;
        *lit++ = RGB((UWORD)(red * shares[0]) >> 4, (UWORD)(green * shares[1]) >> 4, (UWORD)(blue * shares[2]) >> 4);
    }
    sprites_are_new = TRUE;
}
