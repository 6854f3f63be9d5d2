// The hero, her torch, the ember that she throws and her spell. Each of the last three is a light.
#include "game.h"

#define TORCH_COLOR 0xFFD090
#define TORCH_RADIUS 52
#define EMBER_RADIUS 24
#define EMBER_SPEED 2
#define EMBER_FRAMES 44
#define SPELL_COLOR 0x78B8FF
#define SPELL_FRAMES 48
#define HURT_COLOR 0xFF5040
#define HURT_FRAMES 90
#define HURT_FLASH_FRAMES 14
// Her feet are what walls stop.
#define HALF_WIDTH 5
#define SOLES 7

static const uint8_t flicker[8] = {142, 134, 146, 139, 130, 144, 149, 135};

hero_t hero;
static uint8_t ember_x, ember_y, is_walking, bumped;
static int8_t ember_dx, ember_dy;

// A new colour or brightness lights every palette again, so this changes them only now and then.
static void tend_torch(void) {
    lambent_lamp_t* torch = &crypt_map.lamps[HERO_LAMP];
    torch->x = hero.x;
    torch->y = hero.y + 3;
    if (hero.spell || frames % 8) return;
    const uint8_t brightness = flicker[frames / 8 % 8];
    lambent_set_brightness(brightness);
    if (hero.hurt < HURT_FRAMES - HURT_FLASH_FRAMES) lambent_set_light_color(TORCH_COLOR);
    torch->radius = brightness < 138 && !is_walking ? TORCH_RADIUS - 2 : TORCH_RADIUS;
}

void light_torch(void) {
    hero.hurt = hero.spell = hero.ember = is_walking = frames = 0;
    tend_torch();
}

void hurt_hero(void) {
    if (hero.hurt || hero.spell) return;
    --hero.hearts;
    hero.hurt = HURT_FRAMES;
    lambent_set_light_color(HURT_COLOR);
    play_sound(HURT_SOUND);
}

static uint8_t blocks(uint8_t x, uint8_t y) {
    const uint8_t tile = TILE_AT(x, y);
    if (!solid[tile]) return 0;
    bumped = tile;
    return 1;
}

// If only one corner is stopped, she slides round it.
static void walk(int8_t dx, int8_t dy) {
    if (dx) {
        const uint8_t x = hero.x + (dx < 0 ? -HALF_WIDTH - 1 : HALF_WIDTH + 1);
        const uint8_t above = blocks(x, hero.y), below = blocks(x, hero.y + SOLES);
        if (!(above | below)) {
            hero.x += dx;
        } else if (!dy) {
            hero.y += above - below;
        }
    }
    if (dy) {
        const uint8_t y = hero.y + (dy < 0 ? -1 : SOLES + 1);
        const uint8_t left = blocks(hero.x - HALF_WIDTH, y), right = blocks(hero.x + HALF_WIDTH, y);
        if (!(left | right)) {
            hero.y += dy;
        } else if (!dx) {
            hero.x += left - right;
        }
    }
}

static void throw_ember(void) {
    ember_x = hero.x;
    ember_y = hero.y + 3;
    ember_dx = EMBER_SPEED * hero.dx;
    ember_dy = EMBER_SPEED * hero.dy;
    hero.ember = EMBER_FRAMES;
    play_sound(THROW_SOUND);
}

static void move_ember(void) {
    ember_x += ember_dx;
    ember_y += ember_dy;
    --hero.ember;
    const uint8_t tile = TILE_AT(ember_x, ember_y);
    if (solid[tile]) {
        thing_t* thing = thing_at(tile);
        if (thing && thing->kind == BRAZIER && !thing->is_done) light_brazier(thing);
        hero.ember = 0;
    } else if (frames & 1 && burn_foes(ember_x, ember_y, 12)) {
        hero.ember = 0;
    }
    lambent_lamp_t* glow = &crypt_map.lamps[EMBER_LAMP];
    glow->x = ember_x;
    glow->y = ember_y;
    // It makes no pool of its own until it has left the torch's.
    glow->radius = hero.ember && hero.ember < EMBER_FRAMES - 12 ? EMBER_RADIUS : 0;
}

static void cast_spell(void) {
    --hero.moons;
    hero.spell = SPELL_FRAMES;
    lambent_set_light_color(SPELL_COLOR);
    lambent_set_brightness(200);
    crypt_map.lamps[HERO_LAMP].radius = CRYPT_RADIUS;
    play_sound(SPELL_SOUND);
}

thing_t* move_hero(void) {
    const int8_t dx = held & J_LEFT ? -1 : (held & J_RIGHT) != 0, dy = held & J_UP ? -1 : (held & J_DOWN) != 0;
    bumped = 0;
    is_walking = dx | dy;
    if (is_walking) {
        hero.dx = dx;
        hero.dy = dy;
        // A diagonal rests in one frame of four, so that it is no faster.
        if (!dx || !dy || frames % 4) walk(dx, dy);
    }
    aim_camera();
    if (hero.ember) {
        move_ember();
    } else if (pressed & J_A) {
        throw_ember();
    }
    if (hero.spell) {
        if (--hero.spell & 1) burn_foes(hero.x, hero.y, 16 + SPELL_FRAMES - hero.spell);
    } else if (pressed & J_B && hero.moons) {
        cast_spell();
    } else if (!frames && hero.item && hero.moons < MOST_MOONS) {
        ++hero.moons;
    }
    if (hero.hurt) --hero.hurt;
    tend_torch();
    return bumped ? thing_at(bumped) : 0;
}

static void draw_sparkle(uint8_t x, uint8_t y) {
    if (IS_IN_VIEW(x, y)) show_flame(SPARKLE_TILE, x, y);
}

void draw_hero(void) {
    const uint8_t x = hero.x + to_screen_x, y = hero.y + to_screen_y;
    if (hero.dx) {
        hero_copies[0].animation = is_walking ? HERO_PLAY_WALK_SIDE : HERO_PLAY_STAND_SIDE;
    } else if (hero.dy < 0) {
        hero_copies[0].animation = is_walking ? HERO_PLAY_WALK_UP : HERO_PLAY_STAND_UP;
    } else {
        hero_copies[0].animation = is_walking ? HERO_PLAY_WALK_DOWN : HERO_PLAY_STAND_DOWN;
    }
    // Her light comes from the hand that holds the torch.
    const uint8_t is_flipped = hero.dx < 0 || (!hero.dx && hero.dy > 0);
    hero_copies[0].flip = is_flipped ? S_FLIPX : 0;
    const metasprite_t* sprites = hero_sprite(0, is_flipped ? LAMBENT_LIGHT(13, 3) : LAMBENT_LIGHT(13, 1));
    if (!(hero.hurt & 4)) show_metasprite(sprites, x, y);

    if (hero.ember) {
        const uint8_t at_x = ember_x + to_screen_x, at_y = ember_y + to_screen_y;
        if (IS_IN_VIEW(at_x, at_y)) show_flame(EMBER_TILE, at_x, at_y);
    }
    if (hero.spell) {
        const uint8_t far = 8 + SPELL_FRAMES - hero.spell, near = far / 2;
        draw_sparkle(x + far, y + near);
        draw_sparkle(x - near, y + far);
        draw_sparkle(x - far, y - near);
        draw_sparkle(x + near, y - far);
    }
}
