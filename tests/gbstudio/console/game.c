// A stand-in for a GB Studio game with the plugin in it, which does what a test asks. Its camera follows actor 0.
// The tests' own GBDK is no library, so the linker would not let this take its place.
#define hide_sprites_range hide_sprites_in_plugin
#include "all_of_the_plugin.h"

enum { NOTHING, SCENE, SUN, TIME, LAMP, ACTOR, GO_TO, PUSH, POP, LOAD, OBJECT, REPLACE_TILE };

volatile struct {
    UBYTE job;
    UWORD x, y, last_scroll_x, last_scroll_y;
    UWORD values[9];  // an event's are the last
} asked;

volatile UWORD ticks, frames_played;
volatile UWORD mirrored_tile;  // that the last frame showed

static const scene_t scenes[2] = {{{0}}, {{0}}};

// The hero is one tile beside its mirror image. Each shading's first byte says which it is.
static const spritesheet_t hero = 0;
static const UBYTE shadings[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18};
#define FROM(i) shadings + (i), shadings + (i) + 1, shadings + (i) + 2
static const lambent_piece_t pieces[] = {
    {2, 0, 0, {FROM(0), FROM(3), FROM(6)}}, {2, S_FLIPX, 1, {FROM(9), FROM(12), FROM(15)}}, {LAMBENT_LAST_PIECE}};
static const far_ptr_t frames[] = {{1, (void*)pieces}};
const lambent_sprite_t sprite_list[] = {{{1, (void*)&hero}, frames, 1, 2}, {{0}}};

void call_in_bank(void) __naked {
    __asm__(
        "___sdcc_bcall_ehl::\n ldh a, (__current_bank)\n push af\n ld a, e\n call 1$\n call 2$\n pop af\n"
        "1$: ldh (__current_bank), a\n ld (0x2000), a\n ret\n2$: jp (hl)");
}

void MemcpyBanked(void* to, const void* from, UWORD size, UBYTE bank) {
    const UBYTE own = _current_bank;
    SWITCH_ROM(bank);
    memcpy(to, from, size);
    SWITCH_ROM(own);
}

static void write_vram(UWORD address, UBYTE byte) {
    __asm__("di");
    while (STAT_REG & 2) {
    }
    BYTE_AT(address) = byte;
    __asm__("ei");
}

void set_vram_byte(UBYTE* address, UBYTE byte) { write_vram((UWORD)address, byte); }

UBYTE get_vram_byte(UBYTE* address) {
    while (STAT_REG & 2) {
    }
    return *(volatile UBYTE*)address;
}

void write_tiles(UWORD address, UBYTE count, const UBYTE* pixels) {
    for (count *= 16; count; --count) write_vram(address++, *pixels++);
}

void load_sprite(UBYTE first, const spritesheet_t* sheet, UBYTE bank) {
    (void)sheet;
    (void)bank;
    SetBankedSpriteData(first + 2, 1, shadings + LAMBENT_AS_DRAWN, 1);
}

// The last two values are the cell's place in the map, and every byte of its new tile.
static void replace_tile(void) {
    const UWORD address = 0x9000 + 16 * image_ptr[asked.values[7]];
    for (UBYTE i = 0; i != 16; ++i) write_vram(address + i, asked.values[8]);
}

void set_bkg_palette(UBYTE first, UBYTE count, const palette_color_t* colors) {
    const UBYTE* bytes = (const UBYTE*)colors;
    BCPS_REG = 0x80 | 8 * first;
    for (count *= 8; count; --count) {
        const UBYTE byte = *bytes++;
        while (STAT_REG & 2) {
        }
        BYTE_AT(0xFF69) = byte;
    }
}

void fade_applypalettechange(void) {
    vsync();
    set_bkg_palette(0, 8, (const palette_color_t*)BkgPalette);
}

// The scene's own art is one tile, all of colour 3.
void load_background(const background_t* background, UBYTE bank) {
    (void)background;
    (void)bank;
    for (UBYTE i = 0; i != 16; ++i) write_vram(0x9000 + i, 255);
}

static INT16 follow(UWORD place, UBYTE half, INT16 last) {
    const INT16 scroll = place - half;
    return scroll < 0 ? 0 : scroll > last ? last : scroll;
}

static void draw_own_cells(void) {
    for (UBYTE bank = 2; bank--;) {
        VBK_REG = bank;
        for (UWORD cell = 0; cell != 1024; ++cell) write_vram(0x9800 + cell, 0);
    }
}

// Like the engine's, it draws over the map at once after a jump, and a frame later after a step.
void scroll_update(void) {
    current_col = new_col;
    current_row = new_row;
    draw_scroll_x = follow(asked.x, 80, asked.last_scroll_x);
    draw_scroll_y = follow(asked.y, 72, asked.last_scroll_y);
    new_col = draw_scroll_x >> 3;
    new_row = draw_scroll_y >> 3;
    if (pending_w_i || pending_h_i || (UWORD)(new_col - current_col + 1) > 2 || (UWORD)(new_row - current_row + 1) > 2)
        draw_own_cells();
    pending_h_i = (new_col - current_col == 1 || current_col - new_col == 1) && shown_room;
    pending_w_i = (new_row - current_row == 1 || current_row - new_row == 1) && shown_room;
}

void scroll_repaint(void) {
    new_col = new_row = 255;
    scroll_update();
}

static void load_scene(UBYTE exception, const void* scene) {
    vm_exception_code = exception;
    current_scene.ptr = (void*)scene;
    load_background(0, 0);
    BkgPalette[0].c3 = RGB(31, 0, 31);
    SprPalette[0].c1 = BkgPalette[7].c0 = RGB(31, 31, 31);
    fade_applypalettechange();
    new_col = new_row = 255;
}

static void do_job(void) {
    SCRIPT_CTX script = {(UWORD*)asked.values + 9};
    vm_exception_params_offset = 0;
    switch (asked.job) {
        case SCENE: lambent_event_scene(&script); break;
        case SUN: lambent_event_sun(&script); break;
        case TIME: lambent_event_time(&script); break;
        case LAMP: lambent_event_lamp(&script); break;
        case ACTOR: lambent_event_actor(&script); break;
        case GO_TO: load_scene(EXCEPTION_CHANGE_SCENE, scenes + asked.values[8]); break;
        case PUSH: *scene_stack_ptr++ = current_scene; break;
        case POP:
            vm_exception_params_offset = --scene_stack_ptr;
            load_scene(EXCEPTION_CHANGE_SCENE, scene_stack_ptr->ptr);
            break;
        case LOAD: load_scene(EXCEPTION_LOAD, current_scene.ptr); break;
        case OBJECT: lambent_event_object(&script); break;
        case REPLACE_TILE: replace_tile(); break;
        default: return;
    }
    asked.job = NOTHING;
}

static void show_scroll(void) { move_bkg(draw_scroll_x, draw_scroll_y); }

static void count_tick(void) { ++ticks; }

static void list_sprites(void) {
    allocated_hardware_sprites = 2;
    shadow_OAM[2] = shadow_OAM[6] = 2;
    shadow_OAM[3] = 0;
    shadow_OAM[7] = S_FLIPX;
}

void main(void) {
    cpu_fast();
    BYTE_AT(0) = 0x0A;  // the cartridge's RAM is on
    _is_CGB = TRUE;
    __render_shadow_OAM = 0xC0;
    scene_stack_ptr = scene_stack;
    LCDC_REG = 0x81;
    add_VBL(show_scroll);
    // As for GB Studio's music: 256 times a second.
    TMA_REG = 0x80;
    TAC_REG = 0x07;
    add_TIM(count_tick);
    set_interrupts(VBL_IFLAG | TIM_IFLAG);
    actors[0].sprite = sprite_list[0].sheet;
    load_scene(EXCEPTION_CHANGE_SCENE, scenes);
    for (;; ++game_time, ++frames_played) {
        actors[0].pos.x = asked.x << 5;
        actors[0].pos.y = asked.y << 5;
        scroll_update();
        list_sprites();
        hide_sprites_range(allocated_hardware_sprites, MAX_HARDWARE_SPRITES);
        mirrored_tile = shadow_OAM[6];
        vsync();
        do_job();
    }
}
