// Light an Actor. Its palette shows how strong the light is, and its tiles where that comes from.
//
// The tiles are GB Studio's own, with other shades written over them. Their shapes never change, so it does no harm
// that this comes a frame late, or in the middle of the screen.
#pragma bank 255

#include "data_manager.h"
#include "lambent.h"

#define here lambent_wishes.here
#define sun lambent_wishes.sun

#define MOST_TWINS 4  // in a frame, as in actor.js
#define UNKNOWN 255
#define VRAM_BANK 0x08
#define PIECE_ATTRIBUTES 0x68
#define OVERHEAD 8  // in the engine's light
#define LEAST_DIRECTED_LEVEL 2
#define SUN_SHARE 4  // the level that gives back what the ambient light gave up for the sun's relief

typedef struct {
    UBYTE tile, attributes, twin_tile;
} twin_t;

typedef struct {
    const actor_t* actor;
    UBYTE shown_frame, twin_count;
    UBYTE palette, level, shown_level, way, shown_way;
    lambent_sprite_t sprite;
    UBYTE first_twin;  // 0 if there is no room for them
    twin_t twins[MOST_TWINS];
} lit_actor_t;

typedef struct {
    UBYTE count, next_turn;
    lit_actor_t each[LAMBENT_SPRITE_PALETTES];
} lit_actors_t;
typedef char actors_must_fit[sizeof(lit_actors_t) <= 256 ? 1 : -1];
#define lit_actors (*(lit_actors_t*)LAMBENT_OWN_RAM)
#define for_each_actor(i) for (i = lit_actors.count, lit = lit_actors.each; i; --i, ++lit)

static lit_actor_t* lit;

static UBYTE light_at_spot(void) NONBANKED {
    UBYTE bank = CURRENT_BANK, light;
    SWITCH_ROM(lambent_room.light_at.bank);
    light = ((UBYTE(*)(UWORD, UWORD))(UWORD)lambent_room.light_at.ptr)(lambent_spot.x, lambent_spot.y);
    SWITCH_ROM(bank);
    return light;
}

static UBYTE has_sheet(const far_ptr_t* sheet) {
    const far_ptr_t* own = &lit->actor->sprite;
    return own->ptr == sheet->ptr && own->bank == sheet->bank;
}

// Twins take the last of the tiles that only sprites can show.
static void find_sprites(void) {
    UBYTE i, end = LAMBENT_FIRST_SHARED_TILE;
    for_each_actor(i) {
        lambent_sprite_t* sprite = &lit->sprite;
        sprite->frames = 0;
        for (const lambent_sprite_t* next = here.sprites.ptr; here.sprites.bank; ++next) {
            MemcpyBanked(sprite, next, sizeof(*sprite), here.sprites.bank);
            if (!sprite->frames || has_sheet(&sprite->sheet)) break;
        }
        sprite->sheet = lit->actor->sprite;
        lit->shown_way = UNKNOWN;
        lit->twin_count = lit->first_twin = 0;
        if (sprite->frames && allocated_sprite_tiles + LAMBENT_EMOTE_TILES + sprite->twin_tiles <= end)
            lit->first_twin = end -= sprite->twin_tiles;
    }
}

// With no room for its twins, a frame would be lit from both sides, so it stays as it was drawn.
static void shade(void) {
    static far_ptr_t frame;
    static lambent_piece_t piece;
    UBYTE way = lit->first_twin ? lit->way : LAMBENT_AS_DRAWN;
    lit->shown_frame = lit->actor->frame;
    lit->shown_way = lit->way;
    lit->twin_count = 0;
    if (!lit->sprite.frames) return;
    ReadBankedFarPtr(&frame, (const UBYTE*)(lit->sprite.frames + lit->shown_frame), here.sprites.bank);
    for (const lambent_piece_t* next = frame.ptr;; ++next) {
        UBYTE tile;
        MemcpyBanked(&piece, next, sizeof(piece), frame.bank);
        if (piece.tile == LAMBENT_LAST_PIECE) break;
        tile = lit->actor->base_tile + piece.tile;
        if (piece.twin) {
            twin_t* twin = lit->twins + lit->twin_count;
            if (way == LAMBENT_AS_DRAWN) continue;
            ++lit->twin_count;
            twin->tile = tile;
            twin->attributes = piece.attributes;
            tile = twin->twin_tile = lit->first_twin + piece.twin - 1;
        }
        VBK_REG = piece.attributes & VRAM_BANK ? 1 : 0;
        SetBankedSpriteData(tile, lit->sprite.piece_tiles, piece.pixels[way], frame.bank);
    }
    VBK_REG = 0;
}

// GB Studio has just listed this frame's sprites.
static void show_twins(void) {
    static UBYTE tile, attributes, twin_tile;
    const UBYTE* twin = &lit->twins[0].tile;
    for (UBYTE twins = lit->twin_count; twins; --twins) {
        UBYTE* entry = (UBYTE*)((UWORD)__render_shadow_OAM << 8 | 2);
        tile = *twin++;
        attributes = *twin++;
        twin_tile = *twin++;
        for (UBYTE i = allocated_hardware_sprites; i; --i, entry += sizeof(OAM_item_t)) {
            if (*entry == tile && (entry[1] & PIECE_ATTRIBUTES) == attributes) *entry = twin_tile;
        }
    }
}

void lambent_restore_actors(void) BANKED {
    UBYTE i;
    for_each_actor(i) {
        const actor_t* actor = lit->actor;
        lambent_restore_sprites(lit->palette);
        if (lit->sprite.frames) load_sprite(actor->base_tile, actor->sprite.ptr, actor->sprite.bank);
    }
    lit_actors.count = 0;
}

void lambent_list_actors(void) BANKED {
    static UBYTE listed[LAMBENT_SPRITE_PALETTES];
    UBYTE is_the_same = lit_actors.count;
    for (UBYTE palette = 0; palette != LAMBENT_SPRITE_PALETTES; ++palette) {
        if (listed[palette] != here.actors[palette]) is_the_same = FALSE;
        listed[palette] = here.actors[palette];
    }
    if (is_the_same) return;
    lambent_restore_actors();
    lit = lit_actors.each;
    for (UBYTE palette = 0; palette != LAMBENT_SPRITE_PALETTES; ++palette) {
        if (!listed[palette]) continue;
        lit->actor = actors + (UBYTE)(listed[palette] - 1);
        lit->palette = palette;
        ++lit;
        ++lit_actors.count;
    }
    lit_actors.next_turn = 0;
    find_sprites();
}

static UBYTE carries_a_lamp(void) {
    UBYTE number = here.actors[lit->palette] - 1;
    for (const lambent_lamp_wish_t* lamp = here.lamps; lamp != here.lamps + LAMBENT_LAMPS; ++lamp) {
        if (lamp->radius && lamp->actor == number) return TRUE;
    }
    return FALSE;
}

static void measure(void) {
    UBYTE light = lambent_controls.sun_level ? SUN_SHARE << 4 | OVERHEAD : 0, way = LAMBENT_AS_DRAWN;
    if (lambent_lamps_show) {
        lambent_find_actor(lit->actor);
        light = light_at_spot();
        if (carries_a_lamp()) light |= OVERHEAD;
    }
    if (lambent_lamps_show && light >= LEAST_DIRECTED_LEVEL << 4) {
        if (!(light & OVERHEAD)) way = light & 7;
    } else if (sun.has_relief) {
        way = (UBYTE)(64 + 16 - sun.slides[LAMBENT_SUN_DIRECTION].value) >> 5;
    }
    lit->level = light >> 4;
    lit->way = way;
}

void lambent_recolor_actors(void) BANKED {
    UBYTE i;
    for_each_actor(i) {
        measure();
        lit->shown_level = UNKNOWN;
    }
}

UBYTE lambent_measure_an_actor(void) BANKED {
    if (!lit_actors.count) return FALSE;
    if (++lit_actors.next_turn == lit_actors.count) lit_actors.next_turn = 0;
    lit = lit_actors.each + lit_actors.next_turn;
    measure();
    return lit->level != lit->shown_level || lit->way != lit->shown_way;
}

UBYTE lambent_light_an_actor(void) BANKED {
    UBYTE i;
    for_each_actor(i) {
        if (lit->way != lit->shown_way || lit->actor->frame != lit->shown_frame) {
            if (has_sheet(&lit->sprite.sheet)) {
                shade();
            } else {
                find_sprites();
            }
            return TRUE;
        }
        if (lit->level != lit->shown_level) {
            lit->shown_level = lit->level;
            lambent_color_sprites(lit->palette, lit->level);
            return TRUE;
        }
    }
    return FALSE;
}

UBYTE lambent_watch_actors(void) BANKED {
    UBYTE i, is_late = FALSE;
    for_each_actor(i) {
        if (lit->actor->frame != lit->shown_frame) is_late = TRUE;
        if (!lit->twin_count) continue;
        if (has_sheet(&lit->sprite.sheet)) {
            show_twins();
        } else {
            lit->shown_way = UNKNOWN;
            is_late = TRUE;
        }
    }
    return is_late;
}
