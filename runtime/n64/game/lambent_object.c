/* Lights a picture of an object. */
#include "lambent_frame.h"

static int lambent_is_same(const lambent_lighting* a, const lambent_lighting* b) {
    return __builtin_memcmp(a, b, sizeof *a) == 0;
}

static void lambent_light_object(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                                 lambent_frame* frame) {
    const lambent_block* blocks = frame->posed_blocks ? frame->posed_blocks : asset->blocks;
    int has_changed = blocks != asset->blocks;
    lambent_job* job = frame->jobs;
    for (const lambent_run* run = asset->runs; run != asset->runs + asset->run_count; ++run) {
        lambent_lighting lighting = job->lighting;
        lambent_light_run(&lighting, run, view->eye, lights);
        has_changed = has_changed || !job->block_count || !lambent_is_same(&lighting, &job->lighting);
        const uint32_t end = run->first_block + run->block_count;
        for (uint32_t block = run->first_block; block < end; block += LAMBENT_JOB_BLOCKS, ++job) {
            job->blocks = (uint32_t)(uintptr_t)(blocks + block);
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
