/* Lights a picture of an object. */
#include "lambent_frame.h"

typedef struct lambent_fixed {
    int32_t values[3];
} lambent_fixed;

static lambent_fixed lambent_fix(const float v[3], float scale, float extra) {
    lambent_fixed fixed;
    for (int i = 0; i < 3; ++i) fixed.values[i] = (int32_t)((scale * v[i] + extra) * LAMBENT_ONE);
    return fixed;
}

static void lambent_light_run(lambent_lighting* lighting, const lambent_run* run, const lambent_view* view,
                              const lambent_lights* lights) {
    const lambent_fixed ambient = lambent_fix(lights->ambient, run->unlit ? 0 : 1, run->unlit ? 1 : run->glow);
    const lambent_fixed color = lambent_fix(lights->sun_color, run->unlit ? 0 : 1, 0);
    const lambent_fixed to_sun = lambent_fix(lights->to_sun, 1, 0);
    lambent_set_sun(lighting, ambient.values, color.values, to_sun.values);
    if (run->unlit) return;
    if (run->highlight > 0) {
        const float farthest = 100, distance = lambent_length(view->eye);
        const lambent_fixed eye = lambent_fix(view->eye, distance > farthest ? farthest / distance : 1, 0);
        lambent_set_highlight(lighting, eye.values, (int32_t)(run->highlight * LAMBENT_ONE),
                              (int32_t)(run->tightness * LAMBENT_ONE));
    }
    for (int i = 0; i < lights->lamp_count; ++i) {
        const lambent_lamp* lamp = &lights->lamps[i];
        const lambent_fixed position = lambent_fix(lamp->position, 1, 0), lamp_color = lambent_fix(lamp->color, 1, 0);
        lambent_add_lamp(lighting, position.values, (int32_t)(lamp->range * LAMBENT_ONE), lamp_color.values);
    }
}

static int lambent_is_same(const lambent_lighting* a, const lambent_lighting* b) {
    return __builtin_memcmp(a, b, sizeof *a) == 0;
}

static void lambent_light_object(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                                 lambent_frame* frame) {
    int has_changed = 0;
    lambent_job* job = frame->jobs;
    for (const lambent_run* run = asset->runs; run != asset->runs + asset->run_count; ++run) {
        lambent_lighting lighting = job->lighting;
        lambent_light_run(&lighting, run, view, lights);
        has_changed = has_changed || !job->block_count || !lambent_is_same(&lighting, &job->lighting);
        const uint32_t end = run->first_block + run->block_count;
        for (uint32_t block = run->first_block; block < end; block += LAMBENT_JOB_BLOCKS, ++job) {
            job->blocks = (uint32_t)(uintptr_t)(asset->blocks + block);
            job->palette = (uint32_t)(uintptr_t)(frame->palettes + 16 * block);
            job->block_count = end - block < LAMBENT_JOB_BLOCKS ? end - block : LAMBENT_JOB_BLOCKS;
            job->lighting = lighting;
        }
    }
    frame->run_jobs(frame, has_changed ? (uint32_t)(job - frame->jobs) : 0);

    for (uint32_t i = 0; i < asset->part_count; ++i) {
        const lambent_part* part = &asset->parts[i];
        const lambent_step step = {i, part->texture, {frame->palettes + 16 * part->palette}};
        if (lambent_may_see(view, part)) frame->take_step(frame, &step);
    }
}

const lambent_kind lambent_object_kind = {.light = lambent_light_object};
