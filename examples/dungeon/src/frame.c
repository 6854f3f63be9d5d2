#include "art.h"
#include "game.h"

#define FADE_STEP 2
// The lamps may run 25 lines over their time, and VBlank starts on line 144.
#define LAST_LINE 116

uint8_t scene, frames, held, pressed, is_loading;
static uint8_t sprites_used, sprites_shown;
static volatile uint8_t is_shown;
static int8_t fade;

static void on_vblank(void) {
    if (scene == CRYPT && !is_loading) crypt_scroll();
    lambent_present();
    is_shown = 1;
}

void start_console(void) {
    is_loading = 1;
    cpu_fast();
    DISPLAY_OFF;
    SWITCH_ROM(1);
    set_bkg_data(0, FONT_TILES, font_tiles);
    set_sprite_data(0, sizeof flames_tiles / 16, flames_tiles);
    start_hud();
    begin_scene(TITLE);
    // Every palette starts black, so that a sprite cannot flash before its own colours are ready.
    for (uint8_t palette = 0; palette < 16; ++palette) lambent_set_palette(palette, font_colors);
    lambent_present();
    CRITICAL {
        add_VBL(on_vblank);
        start_sound();
    }
    set_interrupts(VBL_IFLAG | TIM_IFLAG);
    DISPLAY_ON;
}

// The LCD stays on, since it would flash white if it were off.
void begin_scene(uint8_t next) {
    scene = next;
    lambent_reset();
    lambent_set_fade(fade = BLACK);
    lambent_set_palette(8, flames_colors);
    move_bkg(0, 0);
    LCDC_REG = (LCDC_REG & LCDCF_ON) | LCDCF_WIN9C00 | LCDCF_OBJ16 | LCDCF_OBJON | LCDCF_BGON;
}

static uint8_t lines_left(void) {
    const uint8_t line = LY_REG;
    if (line >= SCREENHEIGHT) return LAST_LINE;
    return line < LAST_LINE ? LAST_LINE - line : 1;
}

// With a timer running, vsync can miss a VBlank that comes between its test and its halt. With interrupts off, none
// can.
static void wait_until_shown(void) {
    __asm__("di");
    while (!is_shown) __asm__("halt\nnop\nei\nnop\ndi");
    __asm__("ei");
}

void end_frame(void) {
    if (sprites_used < sprites_shown) hide_sprites_range(sprites_used, sprites_shown);
    sprites_shown = sprites_used;
    sprites_used = is_shown = 0;
    ++frames;
    if (scene == CRYPT) {
        lambent_work(2);
        crypt_update(lines_left());
    } else {
        lambent_work(LAMBENT_STEPS(70000));
    }
    wait_until_shown();
    const uint8_t buttons = joypad();
    pressed = buttons & ~held;
    held = buttons;
}

void fade_to(int8_t goal, void (*draw)(void)) {
    if (is_loading) {
        draw();
        while (!lambent_work(255)) {
        }
        end_frame();
        is_loading = 0;
    }
    while (fade != goal) {
        if (frames & 1) lambent_set_fade(fade += fade < goal ? FADE_STEP : -FADE_STEP);
        draw();
        end_frame();
    }
    is_loading = goal == BLACK;
}

void spell_out(uint8_t* tiles, const char* text) {
    for (; *text; ++text) *tiles++ = *text == ':' ? 27 : *text & 31;
}

void show_metasprite(const metasprite_t* metasprite, uint8_t x, uint8_t y) {
    sprites_used += move_metasprite_ex(metasprite, 0, 0, sprites_used, x, y);
}

void show_flame(uint8_t tile, uint8_t x, uint8_t y) {
    uint8_t* sprite = (uint8_t*)shadow_OAM + (uint8_t)(4 * sprites_used++);
    *sprite++ = y - 8;
    *sprite++ = x - 4;
    *sprite++ = tile;
    *sprite = 0;
}
