/* The portable kernels. They round and saturate exactly as the RSP's vector unit does. */
#include "lambent_shade.h"

/* The sun kernel: ambient and one directional light. */

void lambent_init_tables(lambent_tables* tables) {
    for (int light = 0; light < 128; ++light) {
        for (int albedo = 0; albedo < 256; ++albedo) {
            const int level = (albedo * light >> 9) - 1;
            tables->products[light][albedo] = (uint8_t)(level < 0 ? 0 : level > 31 ? 62 : 2 * level);
        }
    }
    tables->ramp[0][4] = tables->ramp[1][4] = tables->ramp[2][4] = -1;
}

/* Points each cosine at its row of products. Only a change of colour brings work. */
static void lambent_update_rows(lambent_tables* tables, const lambent_lighting* lighting, int channel) {
    static const int32_t knots[4] = {LAMBENT_RAMP_KNOTS};
    int16_t* ramp = tables->ramp[channel];
    const int16_t* weights = lighting->ramp_weights[channel];
    int same = ramp[4] == lighting->ramp_base[channel];
    for (int k = 0; same && k < 4; ++k) same = ramp[k] == weights[k];
    if (same) return;

    for (int k = 0; k < 4; ++k) ramp[k] = weights[k];
    ramp[4] = lighting->ramp_base[channel];
    for (int32_t cosine = 0; cosine < 128; ++cosine) {
        int32_t sum = 128 * ramp[4] + 1024;
        for (int k = 0; k < 4; ++k) sum += ramp[k] * (cosine < knots[k] ? cosine : knots[k]);
        tables->rows[channel][128 + cosine] = tables->products[sum >> 11];
        tables->rows[channel][cosine] = tables->rows[channel][128];
    }
}

static inline uint16_t lambent_sun_color(const lambent_tables* tables, const lambent_block* block, int entry,
                                         uint32_t cosine) {
    const uint32_t red = tables->rows[0][cosine][block->albedo[0][entry]];
    const uint32_t green = tables->rows[1][cosine][block->albedo[1][entry]];
    const uint32_t blue = tables->rows[2][cosine][block->albedo[2][entry]];
    return (uint16_t)(red << 10 | green << 5 | blue | block->opaque[entry]);
}

static void lambent_shade_sun(lambent_tables* tables, const lambent_lighting* lighting, const lambent_block* block,
                              uint32_t block_count, uint16_t* palette) {
    for (int channel = 0; channel < 3; ++channel) lambent_update_rows(tables, lighting, channel);
    const uint32_t x = (uint32_t)(lighting->sun[0] / 256);
    const uint32_t y = (uint32_t)(lighting->sun[1] / 256);
    const uint32_t z = (uint32_t)(lighting->sun[2] / 256);
    /* Keeps each half of a word positive, so that one multiplication serves two entries. */
    const uint32_t bias = (uint32_t)(32768 - 256 * lighting->sun_sum) * 0x10001U;
    for (; block_count; --block_count, ++block, palette += 16) {
#pragma GCC unroll 8
        for (int pair = 0; pair < 8; ++pair) {
            const uint32_t cosines =
                block->normal[0][pair] * x + block->normal[1][pair] * y + block->normal[2][pair] * z + bias;
            palette[2 * pair] = lambent_sun_color(tables, block, 2 * pair, cosines >> 24);
            palette[2 * pair + 1] = lambent_sun_color(tables, block, 2 * pair + 1, cosines >> 8 & 255);
        }
    }
}

/* The full kernel: highlights and lamps too. Vectors and factors count in 32768ths, and light in 8192ths. */

static int32_t lambent_saturate(int32_t value) { return value < -32768 ? -32768 : value > 32767 ? 32767 : value; }

static int32_t lambent_product(int32_t a, int32_t b) { return lambent_saturate((a * b + 0x4000) >> 15); }

static int32_t lambent_dot(const int32_t a[3], const int32_t b[3]) {
    const int64_t sum = (int64_t)a[0] * b[0] + (int64_t)a[1] * b[1] + (int64_t)a[2] * b[2];
    return lambent_saturate((int32_t)((sum + 0x4000) >> 15));
}

static void lambent_normalize(int32_t v[3], int steps) {
    for (; steps; --steps) {
        const int32_t shortfall = 32767 - lambent_dot(v, v);
        for (int i = 0; i < 3; ++i) v[i] = lambent_saturate(v[i] + (v[i] * shortfall >> 16));
    }
}

/* Finds the unit direction to the target, and returns the share of a light there that arrives. */
static int32_t lambent_aim(const lambent_target* target, const int32_t position[3], int32_t direction[3]) {
    for (int i = 0; i < 3; ++i) direction[i] = lambent_saturate(16 * target->origin[i] + target->scale * position[i]);
    if (target->scale == 0) return 32767;
    const int32_t nearness = 32767 - lambent_dot(direction, direction);
    lambent_normalize(direction, LAMBENT_TARGET_STEPS);
    return lambent_product(nearness, nearness);
}

/* (1 - tightness * (1 - cosine) / 16)^16. The gap between two unit vectors gives 1 - cosine more exactly than their
 * dot product does. */
static int32_t lambent_glint(const lambent_lighting* lighting, const int32_t normal[3], const int32_t to_light[3],
                             const int32_t to_eye[3]) {
    int32_t v[3];
    for (int i = 0; i < 3; ++i) v[i] = (to_light[i] + to_eye[i] + 1) >> 1;
    lambent_normalize(v, LAMBENT_HALF_VECTOR_STEPS);
    for (int i = 0; i < 3; ++i) v[i] = (v[i] - normal[i] + 1) >> 1;
    const int32_t gap = lambent_dot(v, v);
    int32_t glint =
        32767 - lambent_saturate((gap * lighting->tightness_fraction >> 16) + gap * lighting->tightness_whole);
    for (int i = 0; i < 4; ++i) glint = lambent_product(glint, glint);
    return lambent_product(glint, lighting->highlight);
}

static int32_t lambent_decode(int32_t albedo) {
    static const int32_t terms[3] = {LAMBENT_DECODE_TERMS};
    const int32_t x = albedo * 128;
    const int32_t factor = lambent_saturate(terms[0] + lambent_product(x, terms[1] + lambent_product(x, terms[2])));
    return lambent_product(lambent_product(x, x), factor);
}

static int32_t lambent_encode(int32_t linear) {
    static const int32_t knots[8] = {LAMBENT_ENCODE_KNOTS};
    static const int32_t weights[8] = {LAMBENT_ENCODE_WEIGHTS};
    int32_t sum = 0x4000;
    for (int k = 0; k < 8; ++k) sum += weights[k] * (linear < knots[k] ? linear : knots[k]);
    return sum >> 15;
}

static uint16_t lambent_full_color(const lambent_lighting* lighting, const lambent_block* block, int entry) {
    int32_t normal[3], position[3], to_eye[3] = {0, 0, 0}, arriving[3], reflected[3];
    for (int i = 0; i < 3; ++i) {
        normal[i] = ((int32_t)(block->normal[i][entry / 2] >> (entry % 2 ? 0 : 16) & 0xFFFF) - 256) * 128;
        position[i] = +block->position[i][entry];
        arriving[i] = lighting->ambient[i];
        reflected[i] = 0;
    }
    if (lighting->highlight) lambent_aim(&lighting->eye, position, to_eye);
    for (int s = 0; s <= lighting->lamp_count; ++s) {
        const lambent_source* source = &lighting->sources[s];
        int32_t to_light[3];
        const int32_t share = lambent_aim(&source->target, position, to_light);
        const int32_t cosine = lambent_dot(normal, to_light);
        const int32_t diffuse = lambent_product(cosine < 0 ? 0 : cosine, share);
        const int32_t glint =
            lighting->highlight ? lambent_product(lambent_glint(lighting, normal, to_light, to_eye), share) : 0;
        for (int i = 0; i < 3; ++i) {
            arriving[i] = lambent_saturate(arriving[i] + lambent_product(diffuse, source->color[i]));
            reflected[i] = lambent_saturate(reflected[i] + lambent_product(glint, source->color[i]));
        }
    }
    int32_t color = 0;
    for (int i = 0; i < 3; ++i) {
        const int32_t linear = lambent_product(lambent_decode(block->albedo[i][entry]), arriving[i]) + reflected[i];
        color = color << 5 | lambent_encode(linear);
    }
    return (uint16_t)(color << 1 | block->opaque[entry]);
}

void lambent_shade(lambent_tables* tables, const lambent_lighting* lighting, const lambent_block* blocks,
                   uint32_t block_count, uint16_t* palette) {
    if (!lighting->highlight && !lighting->lamp_count) {
        lambent_shade_sun(tables, lighting, blocks, block_count, palette);
        return;
    }
    for (uint32_t i = 0; i < 16 * block_count; ++i) {
        palette[i] = lambent_full_color(lighting, &blocks[i / 16], (int)(i % 16));
    }
}
