// What the events call. Each finds its values on its script's stack.
#pragma bank 255

#include "lambent.h"

#define here lambent_wishes.here
#define sun lambent_wishes.sun

#define MOST_FLICKER 16
#define HOURS_APART 2

// The light at every second hour from midnight.
static const UBYTE day_colors[24 / HOURS_APART + 1][3] = {
    {56, 60, 100},   {56, 60, 100},   {72, 68, 112},   {200, 144, 136}, {255, 236, 216},
    {255, 255, 255}, {255, 255, 255}, {255, 255, 255}, {255, 236, 208}, {232, 152, 112},
    {104, 84, 132},  {56, 60, 100},   {56, 60, 100}};

static UBYTE at_most(INT16 value, UBYTE most) { return value < 0 ? 0 : value > most ? most : value; }

static UWORD wrapped(INT16 value, INT16 period) {
    value %= period;
    return value < 0 ? value + period : value;
}

// `goals` has the direction after the colour. The first sun of a game starts from the night of a lit scene.
static void move_sun(const UBYTE* goals, UBYTE has_relief, INT16 frames) {
    sun.steps = sun.steps_left = frames < 0 ? 0 : (UWORD)frames / LAMBENT_SUN_PERIOD;
    for (UBYTE i = 0; i != 4; ++i) {
        lambent_slide_t* slide = sun.slides + i;
        INT16 way;
        if (!sun.is_set) slide->value = i == LAMBENT_SUN_DIRECTION || !here.room ? goals[i] : lambent_room.night[i];
        if (!sun.steps) slide->value = goals[i];
        way = goals[i] - slide->value;
        // It turns the shorter way round.
        if (i == LAMBENT_SUN_DIRECTION) way = (BYTE)way;
        slide->sign = way < 0 ? -1 : 1;
        slide->distance = way < 0 ? -way : way;
        slide->remainder = 0;
    }
    sun.is_set = TRUE;
    sun.has_relief = has_relief;
    lambent_follow_wishes();
}

// The scene's number in the export, or 0.
void lambent_event_scene(SCRIPT_CTX* THIS) OLDCALL BANKED {
    lambent_claim_scene();
    here.room = THIS->stack_ptr[-1];
    if (here.room) here.object = 0;
    lambent_follow_wishes();
}

// Red, green, blue, degrees, whether it has relief, and frames.
void lambent_event_sun(SCRIPT_CTX* THIS) OLDCALL BANKED {
    const INT16* values = (const INT16*)THIS->stack_ptr - 6;
    UBYTE goals[4];
    for (UBYTE i = 0; i != 3; ++i) goals[i] = at_most(values[i], 255);
    goals[LAMBENT_SUN_DIRECTION] = wrapped(values[3], 360) * 32 / 45;
    move_sun(goals, values[4], values[5]);
}

// The hour, the minute, whether it has relief, and frames.
void lambent_event_time(SCRIPT_CTX* THIS) OLDCALL BANKED {
    const INT16* values = (const INT16*)THIS->stack_ptr - 4;
    UWORD minutes = wrapped(wrapped(values[0], 24) * 60 + values[1] % (24 * 60), 24 * 60);
    const UBYTE* before = day_colors[minutes / (60 * HOURS_APART)];
    INT16 since = minutes % (60 * HOURS_APART);
    UBYTE goals[4];
    for (UBYTE i = 0; i != 3; ++i) goals[i] = before[i] + (before[i + 3] - before[i]) * since / (60 * HOURS_APART);
    // It rises on the right, and is at the top at noon.
    goals[LAMBENT_SUN_DIRECTION] = 128 - minutes * 8 / 45;
    move_sun(goals, values[2], values[3]);
}

// Which lamp, its actor, x, y, radius, flicker, red, green and blue.
void lambent_event_lamp(SCRIPT_CTX* THIS) OLDCALL BANKED {
    const INT16* values = (const INT16*)THIS->stack_ptr - 9;
    lambent_lamp_wish_t* lamp = here.lamps + at_most(values[0], LAMBENT_LAMPS - 1);
    lambent_claim_scene();
    lamp->actor = (UWORD)values[1] < MAX_ACTORS ? values[1] : LAMBENT_NO_ACTOR;
    lamp->x = values[2];
    lamp->y = values[3];
    lamp->radius = at_most(values[4], 255);
    lamp->flicker = at_most(values[5], MOST_FLICKER);
    if (lamp->radius) {
        here.has_lamp_color = TRUE;
        for (UBYTE i = 0; i != 3; ++i) here.lamp_color[i] = at_most(values[6 + i], 255);
    }
    here.lamps_on = 0;
    for (UBYTE i = 0; i != LAMBENT_LAMPS; ++i) here.lamps_on |= here.lamps[i].radius;
    lambent_follow_wishes();
}

// A palette, its actor or LAMBENT_NO_ACTOR, and the bank and the address of the sprites' shadings.
void lambent_event_actor(SCRIPT_CTX* THIS) OLDCALL BANKED {
    const UWORD* values = THIS->stack_ptr - 4;
    UBYTE palette = values[0] & (LAMBENT_SPRITE_PALETTES - 1);
    UWORD actor = values[1];
    lambent_claim_scene();
    here.sprites.bank = values[2];
    here.sprites.ptr = (void*)values[3];
    here.actors[palette] = actor < MAX_ACTORS ? actor + 1 : 0;
    here.lights_actors = 0;
    for (UBYTE i = 0; i != LAMBENT_SPRITE_PALETTES; ++i) here.lights_actors |= here.actors[i];
    lambent_follow_wishes();
}

static UWORD step_for(INT16 frames) {
    UWORD step = frames ? 0xFFFFU / (UWORD)(frames < 0 ? -frames : frames) : 0;
    return frames < 0 ? -step : step;
}

// The object's number in the export or 0, the frames of its turn, the light's degrees, and the frames of its turn.
void lambent_event_object(SCRIPT_CTX* THIS) OLDCALL BANKED {
    const INT16* values = (const INT16*)THIS->stack_ptr - 4;
    lambent_claim_scene();
    here.object = values[0];
    if (here.object) here.room = 0;
    here.turn_step = step_for(values[1]);
    here.light_angle = wrapped(values[2], 360) * (UWORD)(0x10000 / 360);
    here.light_step = step_for(values[3]);
    lambent_follow_wishes();
}
