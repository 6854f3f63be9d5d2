// Ember: carry the last flame through a crypt, and light its braziers.
#include "game.h"

static void draw_crypt(void) {
    draw_hero();
    draw_foes();
    draw_room();
}

static void raise_the_sun(void) {
    for (uint8_t time = 0; time < 128; ++time) {
        if (time % 8 == 0) lambent_set_ambient(LAMBENT_RGB(72 + time, 64 + time, 96 + time / 2));
        draw_crypt();
        end_frame();
    }
}

static void open_chest(thing_t* chest) {
    chest->is_done = 1;
    ++hero.item;
    hero.hearts = MOST_HEARTS;
    hero.moons = MOST_MOONS;
    play_fanfare();
    if (hero.item == CROWN) raise_the_sun();
}

// Plays until the hero leaves the room, falls, or looks at an item. Returns whether she does the last.
static uint8_t explore(void) {
    for (;;) {
        thing_t* met = move_hero();
        move_foes();
        update_hud();
        draw_crypt();
        end_frame();
        if (!hero.hearts || (pressed & J_START && hero.item)) return hero.hearts;
        if (!met) continue;
        if (met->kind == CHEST && !met->is_done) {
            open_chest(met);
            return 1;
        }
        if (met->kind == GATE && met->is_done) {
            ++room;
            return 0;
        }
        if (met->kind == GATE) say(cold_braziers ? "LIGHT FIRES" : "FIND A CHEST");
    }
}

static void play(void) {
    room = hero.item = hero.hearts = hero.moons = 0;
    fill_room();
    say("A: THROW FIRE");
    while (hero.item != CROWN) {
        enter_room();
        fade_to(0, draw_crypt);
        const uint8_t looks_at_item = explore();
        fade_to(BLACK, draw_crypt);
        if (looks_at_item) {
            show_item(hero.item);
            say("B: MOONLIGHT");
        } else {
            fill_room();
        }
    }
}

void main(void) {
    start_console();
    for (;;) {
        show_title();
        play();
    }
}
