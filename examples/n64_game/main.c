/* A watchman carries a lantern through a castle, while the sun goes round. */
#include <libdragon.h>
#include <math.h>
#include <t3d/t3danim.h>

#include "castle_lit.h"
#include "lambent_t3d.h"
#include "watchman_lit.h"

#define METRE 32.0F /* in the world. Both models, and the lengths in this file, are in metres. */
#define PACE 1.5F   /* metres a second, at which his feet do not slip */

/* His round, as x and z: in by the front gate, out by the east arch, and round the tower. */
static const float round_corners[][2] = {{0, 9.6F},     {0, 6.6F},     {0, 3.6F},    {1.2F, 0.9F},  {3.6F, -0.6F},
                                         {6.2F, -2.3F}, {9.2F, -2},    {11, 0.5F},   {11.6F, 3.5F}, {10.8F, 6.4F},
                                         {8.4F, 8.6F},  {5.6F, 10.2F}, {2.6F, 11.2F}};
#define CORNER_COUNT (int)(sizeof round_corners / sizeof *round_corners)
#define CORNER_SPACING 2.9F

typedef struct watchman {
    T3DVec3 place;
    float heading, speed;
    float walked; /* along his round */
    bool is_steered, has_light;
    T3DSkeleton skeleton, walking;
    T3DAnim stand, walk;
} watchman;

/* A smooth curve past the corners. */
static T3DVec3 on_round(float distance) {
    const int corner = (int)(distance / CORNER_SPACING);
    const float t = distance / CORNER_SPACING - corner;
    const float weights[3] = {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
    T3DVec3 place = {{0}};
    for (int k = 0; k < 3; ++k) {
        place.v[0] += weights[k] * round_corners[(corner + k) % CORNER_COUNT][0];
        place.v[2] += weights[k] * round_corners[(corner + k) % CORNER_COUNT][1];
    }
    return place;
}

static T3DVec3 ahead_of(const watchman* man, float distance) {
    return (T3DVec3){
        {man->place.v[0] + distance * sinf(man->heading), 0, man->place.v[2] + distance * cosf(man->heading)}};
}

static T3DVec3 in_world(T3DVec3 place, float height) {
    return (T3DVec3){{METRE * place.v[0], METRE * height, METRE * place.v[2]}};
}

static T3DMat4 placed(T3DVec3 place, float heading) {
    T3DMat4 matrix;
    t3d_mat4_from_srt_euler(&matrix, (float[]){METRE, METRE, METRE}, (float[]){0, -heading, 0}, in_world(place, 0).v);
    return matrix;
}

static void start_watchman(watchman* man, const T3DModel* shape) {
    *man = (watchman){.has_light = true,
                      .skeleton = t3d_skeleton_create(shape),
                      .stand = t3d_anim_create(shape, "Stand"),
                      .walk = t3d_anim_create(shape, "Walk")};
    man->walking = t3d_skeleton_clone(&man->skeleton, false);
    t3d_anim_attach(&man->stand, &man->skeleton);
    t3d_anim_attach(&man->walk, &man->walking);
}

/* He goes his round until the stick or the D-pad takes over. */
static void move_watchman(watchman* man, joypad_inputs_t pad, float seconds) {
    const float turn = pad.stick_x / 70.0F + pad.btn.d_right - pad.btn.d_left;
    const float push = fminf(fmaxf(pad.stick_y / 60.0F + pad.btn.d_up, 0), 1);
    man->is_steered = !pad.btn.start && (man->is_steered || fabsf(turn) > 0.3F || push > 0.3F);
    man->speed += ((man->is_steered ? push : 1) - man->speed) * fminf(6 * seconds, 1);
    if (man->is_steered) {
        man->heading -= 2 * seconds * turn;
        man->place = ahead_of(man, PACE * man->speed * seconds);
    } else {
        man->walked = fmodf(man->walked + PACE * man->speed * seconds, CORNER_COUNT * CORNER_SPACING);
        man->place = on_round(man->walked);
        const T3DVec3 next = on_round(man->walked + 0.2F);
        man->heading = atan2f(next.v[0] - man->place.v[0], next.v[2] - man->place.v[2]);
    }
    t3d_anim_update(&man->stand, seconds);
    t3d_anim_update(&man->walk, seconds);
    t3d_skeleton_blend(&man->skeleton, &man->skeleton, &man->walking, man->speed);
    t3d_skeleton_update(&man->skeleton);
}

/* On his round the camera goes before him. When he is steered, it follows. */
static void aim_camera(T3DViewport* viewport, const watchman* man) {
    const T3DVec3 eye = in_world(man->is_steered ? ahead_of(man, -3.6F) : on_round(man->walked + 3.6F), 1.7F);
    const T3DVec3 target = in_world(man->place, 1.3F);
    t3d_viewport_set_projection(viewport, T3D_DEG_TO_RAD(55), 24, 1000);
    t3d_viewport_look_at(viewport, &eye, &target, &(T3DVec3){{0, 1, 0}});
}

static lambent_lights daylight(const T3DMat4* castle_placement, float hour_angle) {
    lambent_lights lights = lambent_default_lights(&castle_lit, castle_placement);
    const float x = lights.to_sun[0], z = lights.to_sun[2];
    lights.to_sun[0] = x * cosf(hour_angle) + z * sinf(hour_angle);
    lights.to_sun[2] = z * cosf(hour_angle) - x * sinf(hour_angle);
    return lights;
}

int main(void) {
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE_ANTIALIAS);
    display_set_fps_limit(30);
    joypad_init();
    rdpq_init();
    t3d_init((T3DInitParams){0});
    lambent_init(display_get_num_buffers());

    lambent_model* castle = lambent_load(&castle_lit, LAMBENT_SKY);
    lambent_model* figure = lambent_load(&watchman_lit, 0);
    const T3DMat4 castle_placement = placed((T3DVec3){{0}}, 0);
    watchman man;
    start_watchman(&man, lambent_shape_of(figure));
    const int flame = t3d_skeleton_find_bone(&man.skeleton, "flame");
    /* tiny3d reads a viewport's matrices while it draws, so each frame in flight has its own. */
    T3DViewport viewports[3] = {t3d_viewport_create(), t3d_viewport_create(), t3d_viewport_create()};
    float hour_angle = 0;

    for (uint32_t frame = 0;; ++frame) {
        rdpq_attach(display_get(), display_get_zbuf());
        lambent_next_frame();
        joypad_poll();
        const joypad_inputs_t pad = joypad_get_inputs(JOYPAD_PORT_1);
        const float seconds = fminf(display_get_delta_time(), 0.1F);
        if (joypad_get_buttons_pressed(JOYPAD_PORT_1).a) man.has_light = !man.has_light;
        hour_angle += seconds * (pad.btn.b ? 1.5F : 0.05F);
        move_watchman(&man, pad, seconds);

        T3DViewport* viewport = &viewports[frame % 3];
        aim_camera(viewport, &man);
        t3d_frame_start();
        t3d_viewport_attach(viewport);
        t3d_screen_clear_depth();

        /* One set of lights, in the world's coordinates, serves every model. */
        const T3DMat4 placement = placed(man.place, man.heading);
        lambent_lights lights = daylight(&castle_placement, hour_angle);
        if (man.has_light && lights.lamp_count < LAMBENT_MAX_LAMPS) {
            const T3DVec3 at = lambent_bone_place(figure, &placement, &man.skeleton, flame);
            lights.lamps[lights.lamp_count++] =
                (lambent_lamp){{at.v[0], at.v[1], at.v[2]}, {2, 1.2F, 0.45F}, 6 * METRE};
        }
        lambent_draw(castle, viewport, &castle_placement, &lights);

        /* He takes the castle's shade and shadows where he stands. */
        const T3DVec3 waist = in_world(man.place, 1);
        const lambent_lights own_lights = lambent_lights_in(castle, &castle_placement, &waist, &lights);
        lambent_draw_posed(figure, viewport, &placement, &own_lights, &man.skeleton);
        rdpq_detach_show();
    }
}
