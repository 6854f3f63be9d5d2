/* Carry a lantern round a castle and past two teapots, while the sun goes round. */
#include <libdragon.h>
#include <math.h>

#include "castle_lit.h"
#include "lambent_t3d.h"
#include "teapot_lit.h"

#define CASTLE_RADIUS 400.0F
#define TEAPOT_RADIUS 42.0F

typedef struct player {
    T3DVec3 position;
    float heading;
    float hour_angle;
    bool has_lantern;
} player;

/* Scales a model to `radius`, turns it, and puts the origin of its file at `place`. */
static T3DMat4 placed(const lambent_asset* asset, float radius, float turn, T3DVec3 place) {
    const float scale = radius / asset->radius;
    T3DMat4 matrix;
    t3d_mat4_from_srt_euler(&matrix, (float[]){scale, scale, scale}, (float[]){0, turn, 0}, place.v);
    return matrix;
}

static T3DVec3 ahead_of(const player* you, float distance, float rise) {
    const float* at = you->position.v;
    return (T3DVec3){{at[0] - distance * sinf(you->heading), at[1] + rise, at[2] - distance * cosf(you->heading)}};
}

static void steer(player* you, float seconds) {
    joypad_poll();
    const joypad_inputs_t pad = joypad_get_inputs(JOYPAD_PORT_1);
    you->heading -= seconds * (pad.stick_x / 50.0F + pad.btn.d_right - pad.btn.d_left);
    you->position = ahead_of(you, seconds * (2 * pad.stick_y + 120 * (pad.btn.d_up - pad.btn.d_down)), 0);
    you->hour_angle += seconds * (pad.btn.b ? 1.5F : 0.1F);
    if (joypad_get_buttons_pressed(JOYPAD_PORT_1).a) you->has_lantern = !you->has_lantern;
}

/* One set of lights, in the world's coordinates, serves every model. */
static lambent_lights lights_for(const player* you, const T3DMat4* castle_placement) {
    lambent_lights lights = lambent_default_lights(&castle_lit, castle_placement);
    const float x = lights.to_sun[0], z = lights.to_sun[2];
    lights.to_sun[0] = x * cosf(you->hour_angle) + z * sinf(you->hour_angle);
    lights.to_sun[2] = z * cosf(you->hour_angle) - x * sinf(you->hour_angle);
    if (you->has_lantern) {
        const T3DVec3 hand = ahead_of(you, 190, -20);
        lights.lamps[lights.lamp_count++] = (lambent_lamp){{hand.v[0], hand.v[1], hand.v[2]}, {2, 1.1F, 0.35F}, 250};
    }
    return lights;
}

int main(void) {
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE);
    joypad_init();
    rdpq_init();
    t3d_init((T3DInitParams){0});
    lambent_init(display_get_num_buffers());

    lambent_model* castle = lambent_load(&castle_lit, 0);
    lambent_model* teapot = lambent_load(&teapot_lit, 0);
    const T3DMat4 castle_placement = placed(&castle_lit, CASTLE_RADIUS, 0, (T3DVec3){{0, 0, 0}});
    /* tiny3d reads a viewport's matrices while it draws, so each frame in flight has its own. */
    T3DViewport viewports[3] = {t3d_viewport_create(), t3d_viewport_create(), t3d_viewport_create()};
    player you = {.position = {{40, 75, 500}}, .heading = 0.08F, .has_lantern = true};

    for (uint32_t frame = 0;; ++frame) {
        rdpq_attach(display_get(), display_get_zbuf());
        lambent_next_frame();
        steer(&you, display_get_delta_time());

        T3DViewport* viewport = &viewports[frame % 3];
        const T3DVec3 target = ahead_of(&you, 100, 0);
        t3d_viewport_set_projection(viewport, T3D_DEG_TO_RAD(50), 20, 1400);
        t3d_viewport_look_at(viewport, &you.position, &target, &(T3DVec3){{0, 1, 0}});
        t3d_frame_start();
        t3d_viewport_attach(viewport);
        t3d_screen_clear_color(RGBA32(44, 56, 104, 255));
        t3d_screen_clear_depth();

        const lambent_lights lights = lights_for(&you, &castle_placement);
        lambent_draw(castle, viewport, &castle_placement, &lights);
        for (int side = -1; side <= 1; side += 2) {
            const T3DMat4 placement =
                placed(&teapot_lit, TEAPOT_RADIUS, 4 * side * you.hour_angle, (T3DVec3){{75 * side, 0, 255}});
            lambent_draw(teapot, viewport, &placement, &lights);
        }
        rdpq_detach_show();
    }
}
