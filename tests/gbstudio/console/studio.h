// The few names of GB Studio's engine that the plugin uses, for SDCC alone. All of its C goes into bank 0.
#ifndef STUDIO_H
#define STUDIO_H

#include <gb/cgb.h>
#include <gb/gb.h>

typedef uint8_t UBYTE;
typedef int8_t BYTE;
typedef uint16_t UWORD;
typedef int16_t INT16;
enum { FALSE, TRUE };

#define BANKED
#define NONBANKED
#define OLDCALL
#define CURRENT_BANK _current_bank
#define SWITCH_RAM(bank) (BYTE_AT(0x4000) = (bank))
#define RUMBLE_ENABLE 0x08
#define BCPS_REG BYTE_AT(0xFF68)
#define DEVICE_SCREEN_PX_WIDTH 160
#define DEVICE_SCREEN_PX_HEIGHT 144
#define BANKREF_EXTERN(name) extern const void __bank_##name;
#define BANKREF(name)
#define BANK(name) 1
#define TO_FAR_PTR_T(name) \
    { (UBYTE) & __bank_##name, (void*)&name }
#define SUBPX_TO_PX(place) ((place) >> 5)

enum { EXCEPTION_CHANGE_SCENE = 2, EXCEPTION_LOAD = 4, ACTOR_FLAG_DISABLED = 0x40, MAX_ACTORS = 2 };
#define VM_HEAP_SIZE 768
#define MAX_GLOBAL_VARS 10

typedef struct {
    UBYTE bank;
    void* ptr;
} far_ptr_t;
typedef struct {
    UWORD* stack_ptr;
} SCRIPT_CTX;
typedef struct {
    UWORD c0, c1, c2, c3;
} palette_entry_t;
typedef struct {
    UBYTE flags, base_tile, frame;
    far_ptr_t sprite;
    struct {
        UWORD x, y;
    } pos;
    struct {
        INT16 left, right, top, bottom;
    } bounds;
} actor_t;
typedef struct {
    far_ptr_t background;
} scene_t;
typedef UBYTE background_t, spritesheet_t;
typedef UBYTE OAM_item_t[4];

UWORD script_memory[VM_HEAP_SIZE];
actor_t actors[MAX_ACTORS];
palette_entry_t BkgPalette[8], SprPalette[8];
far_ptr_t current_scene, scene_stack[2], *scene_stack_ptr;
const void* vm_exception_params_offset;
INT16 draw_scroll_x, draw_scroll_y, current_col, new_col, current_row, new_row;
UBYTE vm_exception_code, pending_w_i, pending_h_i, game_time, fade_timer, allocated_sprite_tiles,
    allocated_hardware_sprites;
UBYTE image_bank, image_attr_bank, *image_ptr, *image_attr_ptr;
UBYTE _is_CGB, _current_ram_bank, __render_shadow_OAM;

#define ReadBankedFarPtr(to, from, bank) MemcpyBanked(to, from, sizeof(far_ptr_t), bank)
#define SetBankedSpriteData(first, count, pixels, bank) write_tiles(0x8000 + 16 * (first), count, pixels)
void MemcpyBanked(void* to, const void* from, UWORD size, UBYTE bank);
void write_tiles(UWORD address, UBYTE count, const UBYTE* pixels);
void load_sprite(UBYTE first, const spritesheet_t* sheet, UBYTE bank);
UBYTE get_vram_byte(UBYTE* address);
void set_vram_byte(UBYTE* address, UBYTE byte);
void set_bkg_palette(UBYTE first, UBYTE count, const palette_color_t* colors);
void fade_applypalettechange(void);
void scroll_update(void);
void scroll_repaint(void);

#endif
