// Wraiths and bats. Beyond the light only their eyes show, since those colours are locked.
#include "game.h"

#define SIGHT 72
#define BITE 8
#define DYING_FRAMES 17
#define GONE_TURNS 150
#define IS_BAT(number) ((number)&1)
#define IS_NEAR(a, b, reach) ((uint8_t)((a) < (b) ? (b) - (a) : (a) - (b)) < (reach))

foe_t foes[MOST_FOES];
// The light on each. Asking for it takes time, so they take turns.
static uint8_t lights[MOST_FOES];

static uint8_t is_near_hero(const foe_t* foe, uint8_t reach) {
    return IS_NEAR(foe->x, hero.x, reach) && IS_NEAR(foe->y, hero.y, reach);
}

// They fly through walls. The shorter gap closes first, which brings them into the line of fire.
static void hunt(foe_t* foe) {
    if (foe->x != hero.x) foe->x += foe->x < hero.x ? 1 : -1;
    if (foe->y != hero.y) foe->y += foe->y < hero.y ? 1 : -1;
    if (is_near_hero(foe, BITE)) hurt_hero();
}

// Each moves in every other frame.
void move_foes(void) {
    for (uint8_t number = frames & 1; number < MOST_FOES; number += 2) {
        foe_t* foe = &foes[number];
        switch (foe->state) {
            case HUNTING:
                if (IS_BAT(number) || frames & 6) hunt(foe);
                break;
            case LURKING:
                if (is_near_hero(foe, SIGHT)) foe->state = HUNTING;
                break;
            case DYING:
                if (--foe->wait) break;
                foe->state = GONE;
                foe->wait = GONE_TURNS;
                foe->x = foe->lair_x;
                foe->y = foe->lair_y;
                break;
            case GONE:
                // They come back, out of the light, while any brazier is cold.
                if (foe->wait) {
                    --foe->wait;
                } else if (cold_braziers && !is_near_hero(foe, SIGHT - 16)) {
                    foe->state = HUNTING;
                }
                break;
            default: break;
        }
    }
}

uint8_t burn_foes(uint8_t x, uint8_t y, uint8_t reach) {
    for (foe_t* foe = foes; foe != foes + MOST_FOES; ++foe) {
        if (foe->state < LURKING || !IS_NEAR(foe->x, x, reach) || !IS_NEAR(foe->y, y, reach)) continue;
        foe->state = DYING;
        foe->wait = DYING_FRAMES / 2;
        play_sound(BURN_SOUND);
        return 1;
    }
    return 0;
}

void draw_foes(void) {
    const foe_t* foe = foes;
    for (uint8_t number = 0; number < MOST_FOES; ++number, ++foe) {
        if (foe->state < DYING) continue;
        const uint8_t x = foe->x + to_screen_x, y = foe->y + to_screen_y;
        if (!IS_IN_VIEW(x, y)) {
            lights[number] = 0;
            continue;
        }
        if (foe->state == DYING) {
            foe_copies[number].animation = FOE_PLAY_PUFF;
            lights[number] = LAMBENT_LIGHT(15, LAMBENT_OVERHEAD);
        } else {
            foe_copies[number].animation = IS_BAT(number) ? FOE_PLAY_BAT : FOE_PLAY_WRAITH;
            if (frames % MOST_FOES == number || is_loading) lights[number] = crypt_light_at(foe->x, foe->y);
        }
        show_metasprite(foe_sprite(number, lights[number]), x, y);
    }
}
