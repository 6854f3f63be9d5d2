/* Relights Nintendo 64 palettes in linear light. Freestanding and fixed-point; compiles as C99 and as C++.
 *
 * Fill a lambent_lighting, then hand it to lambent_shade (on the CPU) or, inside a lambent_job, to the RSP program in
 * lambent_shade_rsp.S. Both give the same bits. Every int32_t argument counts in LAMBENT_ONE. Positions and directions
 * are in the space of the entries, whose positions lie within 1 of the origin. */
#ifndef LAMBENT_SHADE_H
#define LAMBENT_SHADE_H

#include <stdint.h>

#include "lambent_shade_constants.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LAMBENT_ONE 4096
#define LAMBENT_MAX_LAMPS 4

/* Sixteen palette entries, one array for each channel. The RSP needs blocks aligned to 8 bytes. */
typedef struct lambent_block {
    uint32_t normal[3][8];  /* two entries a word, the first in the high half: 256 + 255 * component */
    uint8_t albedo[3][16];  /* 255 * (31 * sRGB + 1.5) / 32.5, a power of the linear value */
    uint8_t opaque[16];     /* 0 or 1 */
    int8_t position[3][16]; /* 128 * coordinate */
    /* Read only with lambent_set_shadows: 127 * a plane's x, y, z and offset. The sun lights the entry fully if its
     * direction lies above the plane, and not at all from 0.13 below it. Zeros mean no shadow. */
    int8_t horizon[4][16];
} lambent_block;

/* How a kernel finds the direction from an entry to the sun, a lamp or the eye: from the origin, plus the scale times
 * the entry's position. The sun's scale multiplies the offsets of horizons instead. */
typedef struct lambent_target {
    int16_t origin[3];
    int16_t scale;
} lambent_target;

typedef struct lambent_source {
    lambent_target target;
    int16_t color[4];
} lambent_source;

/* Written by the functions below and read by the kernels. */
typedef struct lambent_lighting {
    int16_t sun[3];
    int16_t sun_sum;
    int16_t ramp_base[3];
    int16_t lamp_count;
    int16_t ramp_weights[3][4];
    int16_t ambient[3];
    int16_t highlight;
    lambent_target eye;
    int16_t tightness_whole;
    uint16_t tightness_fraction;
    int16_t unused[2];
    lambent_source sources[1 + LAMBENT_MAX_LAMPS]; /* the sun, then the lamps */
} lambent_lighting;

/* Work for the RSP. Jobs follow one another in memory, aligned to 8 bytes, up to one with no blocks. */
typedef struct lambent_job {
    uint32_t blocks;  /* address of the lambent_blocks */
    uint32_t palette; /* address for 16 RGBA5551 colours a block, aligned to 8 bytes */
    uint32_t block_count;
    uint32_t unused;
    lambent_lighting lighting;
} lambent_job;

/* Working memory of the CPU kernel: 36 KiB. The RSP needs none. */
typedef struct lambent_tables {
    const uint8_t* rows[3][256];
    uint8_t products[128][256];
    int16_t ramp[3][5];
    uint16_t inverse_roots[512];
} lambent_tables;

/* Starts a lighting with ambient and a sun, each channel 0 to 2, and no shadows, highlight or lamps. `direction` has
 * unit length and points at the sun. */
void lambent_set_sun(lambent_lighting* lighting, const int32_t ambient[3], const int32_t color[3],
                     const int32_t direction[3]);
/* Turns the sun, at a small part of the cost of lambent_set_sun. */
void lambent_aim_sun(lambent_lighting* lighting, const int32_t direction[3]);
/* Turns on or off the shadows that the entries' horizons cast from the sun. Lamps cast none. */
void lambent_set_shadows(lambent_lighting* lighting, int on);
/* Gives every light a Blinn-Phong highlight. `strength` is 0 to 1, `tightness` 1 to 1000, and `eye` within 100 of the
 * origin. The highlight fades on entries that are eight times nearer to the eye than the far side of the object is. */
void lambent_set_highlight(lambent_lighting* lighting, const int32_t eye[3], int32_t strength, int32_t tightness);
/* Adds a point light whose strength is (1 - (distance / range)^2)^2, and which softens within an eighth of its range.
 * `range` is 1/8 to 16. Returns 0 if there are LAMBENT_MAX_LAMPS already. */
int lambent_add_lamp(lambent_lighting* lighting, const int32_t position[3], int32_t range, const int32_t color[3]);

void lambent_init_tables(lambent_tables* tables);
/* Writes 16 RGBA5551 colours for each block. A highlight or a lamp selects a kernel that costs many times more. */
void lambent_shade(lambent_tables* tables, const lambent_lighting* lighting, const lambent_block* blocks,
                   uint32_t block_count, uint16_t* palette);

#ifdef __cplusplus
}
#endif

#endif
