/* The portable kernels. They round and saturate exactly as the RSP's vector unit does. */
#include "lambent_shade.h"

static int32_t lambent_saturate(int32_t value) { return value < -32768 ? -32768 : value > 32767 ? 32767 : value; }

static int32_t lambent_product(int32_t a, int32_t b) { return lambent_saturate((a * b + 0x4000) >> 15); }

static int32_t lambent_dot(const int32_t a[3], const int32_t b[3]) {
    const int64_t sum = (int64_t)a[0] * b[0] + (int64_t)a[1] * b[1] + (int64_t)a[2] * b[2];
    return lambent_saturate((int32_t)((sum + 0x4000) >> 15));
}

/* The share of the sun's light that clears an entry's horizon, in 32768ths. */
static int32_t lambent_sunshine(const lambent_target* sun, const lambent_block* block, int entry) {
    if (!sun->scale) return 32767;
    int32_t height = block->horizon[3][entry] * sun->scale;
    for (int i = 0; i < 3; ++i) height += block->horizon[i][entry] * sun->origin[i];
    height = 512 + (height >> 7);
    return height < 0 ? 0 : lambent_saturate(64 * height);
}

/* The sun kernel: ambient and one directional light. */

void lambent_init_tables(lambent_tables* tables) {
    for (int light = 0; light < 128; ++light) {
        for (int albedo = 0; albedo < 256; ++albedo) {
            const int level = (albedo * light >> 9) - 1;
            tables->products[light][albedo] = (uint8_t)(level < 0 ? 0 : level > 31 ? 62 : 2 * level);
        }
    }
    tables->ramp[0][4] = tables->ramp[1][4] = tables->ramp[2][4] = -1;
    /* The RSP's table: eight bits of a mantissa, and whether its exponent is even. */
    for (uint32_t i = 0; i < 512; ++i) {
        const uint64_t square = (i + 512) >> (i & 1);
        uint32_t root = 0;
        for (uint32_t bit = 1 << 18; bit; bit >>= 1) {
            if (square * (root + bit) * (root + bit) < (uint64_t)1 << 44) root += bit;
        }
        tables->inverse_roots[i] = (uint16_t)(root >> 1);
    }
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
        if (lighting->sources[0].target.scale) {
            for (int i = 0; i < 16; ++i) {
                const uint32_t cosines =
                    block->normal[0][i / 2] * x + block->normal[1][i / 2] * y + block->normal[2][i / 2] * z + bias;
                const int32_t cosine = (int32_t)(cosines >> (i % 2 ? 8 : 24) & 255) - 128;
                const int32_t sunshine = lambent_sunshine(&lighting->sources[0].target, block, i);
                palette[i] = lambent_sun_color(tables, block, i, (uint32_t)(128 + lambent_product(cosine, sunshine)));
            }
            continue;
        }
#pragma GCC unroll 8
        for (int pair = 0; pair < 8; ++pair) {
            const uint32_t cosines =
                block->normal[0][pair] * x + block->normal[1][pair] * y + block->normal[2][pair] * z + bias;
            palette[2 * pair] = lambent_sun_color(tables, block, 2 * pair, cosines >> 24);
            palette[2 * pair + 1] = lambent_sun_color(tables, block, 2 * pair + 1, cosines >> 8 & 255);
        }
    }
}

/* The full kernel: highlights and lamps too. Normals and factors count in 32768ths, directions in LAMBENT_UNIT, and
 * light in 8192ths. */

static void lambent_normalize(const lambent_tables* tables, int32_t v[3]) {
    const int32_t squared = lambent_dot(v, v);
    int32_t factor = 32767;
    if (squared > 1) {
        int power = 14;
        while (!(squared >> power)) --power;
        const int32_t index = ((squared << (14 - power) >> 5) & 0x1FE) | (~power & 1);
        const int32_t root = (0x10000 | tables->inverse_roots[index]) << 14 >> (power / 2);
        factor = lambent_saturate((int32_t)((int64_t)root * LAMBENT_ROOT_FACTOR >> 16));
    }
    for (int i = 0; i < 3; ++i) v[i] = lambent_product(v[i], factor);
}

/* Finds the direction to a lamp, and returns the share of its light that arrives. */
static int32_t lambent_aim(const lambent_tables* tables, const lambent_target* target, const int32_t position[3],
                           int32_t direction[3]) {
    for (int i = 0; i < 3; ++i) direction[i] = lambent_saturate(16 * target->origin[i] + target->scale * position[i]);
    const int32_t nearness = 32767 - lambent_dot(direction, direction);
    lambent_normalize(tables, direction);
    return lambent_product(nearness, nearness);
}

/* (1 - tightness * (1 - cosine) / 16)^16. The gap between two unit vectors gives 1 - cosine more exactly than their
 * dot product does. */
static int32_t lambent_glint(const lambent_tables* tables, const lambent_lighting* lighting, const int32_t normal[3],
                             const int32_t to_light[3], const int32_t to_eye[3]) {
    int32_t v[3];
    for (int i = 0; i < 3; ++i) v[i] = lambent_saturate(4 * (to_light[i] + to_eye[i]));
    lambent_normalize(tables, v);
    for (int i = 0; i < 3; ++i) v[i] = lambent_saturate(4 * v[i] + (normal[i] * LAMBENT_NORMAL_TO_GAP >> 15));
    const int32_t gap = lambent_dot(v, v);
    int32_t glint =
        32767 - lambent_saturate((gap * lighting->tightness_fraction >> 16) + gap * lighting->tightness_whole);
    for (int i = 0; i < 4; ++i) glint = lambent_product(glint, glint);
    return glint;
}

static int32_t lambent_decode(int32_t albedo) {
    static const int32_t terms[3] = {LAMBENT_DECODE_TERMS};
    const int32_t x = albedo * 128;
    const int32_t factor = lambent_saturate(terms[0] + lambent_product(x, terms[1] + lambent_product(x, terms[2])));
    return lambent_product(lambent_product(x, x), factor);
}

static int32_t lambent_encode(int32_t linear) {
    static const int32_t knots[7] = {LAMBENT_ENCODE_KNOTS};
    static const int32_t weights[7] = {LAMBENT_ENCODE_WEIGHTS};
    int32_t sum = 0x4000;
    for (int k = 0; k < 7; ++k) sum += weights[k] * (linear < knots[k] ? linear : knots[k]);
    return sum >> 15;
}

static uint16_t lambent_full_color(const lambent_tables* tables, const lambent_lighting* lighting,
                                   const lambent_block* block, int entry) {
    int32_t normal[3], position[3], to_eye[3] = {0, 0, 0}, arriving[3], reflected[3];
    for (int i = 0; i < 3; ++i) {
        normal[i] = ((int32_t)(block->normal[i][entry / 2] >> (entry % 2 ? 0 : 16) & 0xFFFF) - 256) * 128;
        position[i] = +block->position[i][entry];
        arriving[i] = lighting->ambient[i];
        reflected[i] = 0;
    }
    if (lighting->highlight) {
        for (int i = 0; i < 3; ++i)
            to_eye[i] = lambent_saturate(lighting->eye.origin[i] + (position[i] * lighting->eye.scale >> 7));
        lambent_normalize(tables, to_eye);
    }
    for (int s = 0; s <= lighting->lamp_count; ++s) {
        const lambent_source* source = &lighting->sources[s];
        int32_t to_light[3] = {source->target.origin[0], source->target.origin[1], source->target.origin[2]};
        const int32_t share = s == 0 ? lambent_sunshine(&source->target, block, entry)
                                     : lambent_aim(tables, &source->target, position, to_light);
        const int32_t cosine = lambent_dot(normal, to_light);
        const int32_t diffuse = lambent_product(cosine < 0 ? 0 : lambent_saturate(8 * cosine), share);
        const int32_t glint = lighting->highlight
                                  ? lambent_product(lambent_glint(tables, lighting, normal, to_light, to_eye),
                                                    lambent_product(share, lighting->highlight))
                                  : 0;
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
        palette[i] = lambent_full_color(tables, lighting, &blocks[i / 16], (int)(i % 16));
    }
}
