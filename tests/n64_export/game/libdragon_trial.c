/* Draws each case with libdragon and tiny3d, with the model turned, moved and scaled in the world. */
#include <malloc.h>
#include <math.h>
#include <string.h>
#include <system.h>
#include <t3d/t3danim.h>

#include "lambent_t3d.h"
#include "model_lit.h"
#include "trial.h"

#define WORLD_RADIUS 200.0F
#define FRAMES_IN_FLIGHT 2

#include "cases.inc"

static uint32_t waiting_ticks, complaints;

void __real_rspq_next_buffer(void);
void __wrap_rspq_next_buffer(void) {
    const uint32_t start = TICKS_READ();
    __real_rspq_next_buffer();
    waiting_ticks += TICKS_READ() - start;
}

static int count_complaint(char* text, unsigned size) {
    char* log = UncachedAddr(TRIAL_LOG);
    if (complaints + size < TRIAL_LOG_BYTES) memcpy(log + complaints, text, size);
    complaints += size;
    return size;
}

static T3DMat4 scaled_turn(float scale, const float centre[3]) {
    T3DMat4 turn, shift, result;
    t3d_mat4_from_srt_euler(&turn, (float[]){scale, scale, scale}, (float[]){0.3F, 1, -0.2F}, (float[]){70, -20, 40});
    t3d_mat4_identity(&shift);
    t3d_mat4_translate(&shift, -centre[0], -centre[1], -centre[2]);
    t3d_mat4_mul(&result, &turn, &shift);
    return result;
}

static T3DVec3 moved(const T3DMat4* matrix, const float from[3], const float step[3]) {
    T3DVec4 v;
    t3d_mat4_mul_vec3(&v, matrix, &(T3DVec3){{from[0] + step[0], from[1] + step[1], from[2] + step[2]}});
    return (T3DVec3){{v.v[0], v.v[1], v.v[2]}};
}

static void draw_at(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                    const lambent_lights* lights, float moment) {
    if (!model_lit.skeleton || moment < 0) return lambent_draw(model, viewport, placement, lights);
    T3DSkeleton skeleton = t3d_skeleton_create(lambent_shape_of(model));
    T3DAnim animation = t3d_anim_create(lambent_shape_of(model), ANIMATION);
    t3d_anim_attach(&animation, &skeleton);
    t3d_anim_update(&animation, moment);
    t3d_skeleton_update(&skeleton);
    lambent_draw_posed(model, viewport, placement, lights, &skeleton);
    t3d_anim_destroy(&animation);
    t3d_skeleton_destroy(&skeleton);
}

static void draw_case(lambent_model* model, const trial_case* own, const lambent_lights* lights, trial_result* result) {
    const lambent_view* view = &own->view;
    static surface_t depths;
    static T3DViewport viewport = {.size = {320, 240}, .guardBandScale = 2};
    if (!depths.buffer) depths = surface_alloc(FMT_RGBA16, 320, 240);
    const float zero[3] = {0};
    const T3DMat4 to_world = scaled_turn(WORLD_RADIUS, zero);
    const T3DMat4 placement = scaled_turn(WORLD_RADIUS / model_lit.radius, model_lit.centre);
    const T3DVec3 eye = moved(&to_world, view->eye, zero), target = moved(&to_world, view->eye, view->forward);
    T3DVec3 up = {{to_world.m[1][0], to_world.m[1][1], to_world.m[1][2]}};
    /* tiny3d rounds the screen's scale unless near + far is a power of 2. The viewer samples the middles of pixels,
     * and rounds to the nearest quarter of one, where tiny3d rounds down. */
    const float near = fmaxf(48, 0.8F * WORLD_RADIUS * (lambent_length(view->eye) - 1));
    t3d_viewport_set_projection(&viewport, 2 * atanf(120 / view->focal_length), floorf(near), 2048 - floorf(near));
    viewport.matProj.m[2][0] = 0.375F / 160;
    viewport.matProj.m[2][1] = -0.375F / 120;
    t3d_viewport_look_at(&viewport, &eye, &target, &up);
    lambent_transform transform;
    for (int i = 0; i < 12; ++i) (i < 9 ? transform.axes[i / 3] : transform.origin)[i % 3] = to_world.m[i / 3][i % 3];
    const lambent_lights world_lights = lambent_move_lights(lights, &transform);

    const surface_t screen = surface_make_linear(UncachedAddr(result + 1), FMT_RGBA16, 320, 240);
    rdpq_attach(&screen, &depths);
    lambent_next_frame();
    t3d_frame_start();
    rdpq_mode_antialias(AA_NONE);
    rdpq_mode_dithering(DITHER_NONE_NONE);
    t3d_viewport_attach(&viewport);
    t3d_screen_clear_color(RGBA32(33, 41, 57, 255));
    t3d_screen_clear_depth();
    rspq_wait();
    waiting_ticks = 0;
    const uint32_t start = TICKS_READ();
    draw_at(model, &viewport, &placement, &world_lights, own->moment);
    result->cpu_ticks = TICKS_READ() - start - waiting_ticks;
    rspq_wait();
    result->elapsed_ticks = TICKS_READ() - start;
    rdpq_detach_wait();
    if (!model_lit.scenery) return;
    const T3DVec3 place = moved(&to_world, own->place, zero);
    const lambent_lights there = lambent_lights_in(model, &placement, &place, &world_lights);
    memcpy(result->ambient, there.ambient, sizeof there.ambient);
    memcpy(result->sun, there.sun_color, sizeof there.sun_color);
}

static trial_result* result_of(size_t index) { return UncachedAddr(TRIAL_RESULTS + index * TRIAL_RESULT_BYTES); }

int main(void) {
    const size_t count = sizeof cases / sizeof *cases;
    dfs_init(DFS_DEFAULT_LOCATION);
    hook_stdio_calls(&(stdio_t){.stderr_write = count_complaint});
    rdpq_init();
    t3d_init((T3DInitParams){0});
    lambent_init(FRAMES_IN_FLIGHT);

    /* The validator slows everything, so it has a round of its own. That also leaves libdragon's own memory taken. */
    lambent_model* model = lambent_load(&model_lit, TRIAL_OPTIONS);
    rdpq_debug_start();
    memset(UncachedAddr(TRIAL_LOG), complaints = 0, TRIAL_LOG_BYTES);
    for (size_t i = 0; i < count; ++i) draw_case(model, &cases[i], &cases[i].lights, result_of(i));
    rdpq_debug_stop();
    lambent_free(model);

    const uint32_t heap_before = mallinfo().uordblks;
    model = lambent_load(&model_lit, TRIAL_OPTIONS);
    const lambent_lights darkness = {0};
    for (size_t i = 0; i < count; ++i) {
        /* So that no buffer holds this case's palettes already. */
        for (int k = 0; k < FRAMES_IN_FLIGHT; ++k) draw_case(model, &cases[i], &darkness, result_of(i));
        draw_case(model, &cases[i], &cases[i].lights, result_of(i));
    }
    result_of(0)->heap_bytes = mallinfo().uordblks - heap_before;
    lambent_free(model);
    rspq_wait();
    result_of(0)->leaked_bytes = mallinfo().uordblks - heap_before;
    ++*(volatile uint32_t*)UncachedAddr(TRIAL_FINISHED);
    for (;;) continue;
}
