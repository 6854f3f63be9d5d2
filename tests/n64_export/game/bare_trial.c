/* Lights each case with an export's own files and no libdragon, and shades it with the CPU's kernel. */
#include <stddef.h>

#include "lambent/game/lambent_frame.h"
#include "model_lit.h"
#include "trial.h"

#include "cases.inc"

static lambent_tables tables;
static lambent_job jobs[512];
static lambent_block posed[256] __attribute__((aligned(16)));
static trial_result* result;

void* memcpy(void* to, const void* from, size_t size) {
    for (size_t i = 0; i < size; ++i) ((volatile char*)to)[i] = ((const char*)from)[i];
    return to;
}

void* memset(void* to, int value, size_t size) {
    for (size_t i = 0; i < size; ++i) ((volatile char*)to)[i] = (char)value;
    return to;
}

int memcmp(const void* a, const void* b, size_t size) {
    for (const volatile unsigned char *p = a, *q = b; size; --size, ++p, ++q) {
        if (*p != *q) return *p - *q;
    }
    return 0;
}

/* Halves the angle until it is nearly its own tangent. */
float atan2f(float y, float x) {
    for (int i = 0; i < 10; ++i) x += __builtin_sqrtf(x * x + y * y);
    return 1024 * y / x;
}

static void run_jobs(lambent_frame* frame, uint32_t count) {
    for (const lambent_job* job = frame->jobs; job != frame->jobs + count; ++job) {
        lambent_shade(&tables, &job->lighting, (const lambent_block*)job->blocks, job->block_count,
                      (uint16_t*)job->palette);
        result->shaded_blocks += job->block_count;
    }
}

static void take_step(lambent_frame* frame, const lambent_step* step) {
    if (!step->colors) return;
    const int16_t* values;
    uint32_t* to = (uint32_t*)(frame->palettes + TRIAL_MOST_COLORS);
    for (uint32_t i = 0; i < step->part; ++i) to += model_lit.kind->vertices(&model_lit, i, &values);
    for (uint32_t i = 0; i < LAMBENT_PART_VERTICES; ++i) {
        if (step->lit >> i & 1) to[i] = step->colors[i * model_lit.kind->color_stride];
    }
}

void console_main(void) {
    lambent_init_tables(&tables);
    lambent_start(&model_lit);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        result = memset((void*)(TRIAL_RESULTS + i * TRIAL_RESULT_BYTES), 0, TRIAL_RESULT_BYTES);
        lambent_frame frame = {jobs, (uint16_t*)(result + 1), 0, run_jobs, take_step};
        if (model_lit.skeleton) {
            frame.posed_blocks = memcpy(posed, model_lit.blocks, model_lit.palette_blocks * sizeof *posed);
            model_lit.kind->pose(&model_lit, (lambent_joints){cases[i].joints[0], sizeof *cases[i].joints}, posed);
        }
        if (model_lit.scenery) {
            lambent_lights there = cases[i].lights;
            model_lit.kind->light_at(&model_lit, cases[i].place, &there);
            memcpy(result->ambient, there.ambient, sizeof there.ambient);
            memcpy(result->sun, there.sun_color, sizeof there.sun_color);
        }
        lambent_light(&model_lit, &cases[i].view, &cases[i].lights, &frame);
    }
    ++*(volatile uint32_t*)TRIAL_FINISHED;
}
