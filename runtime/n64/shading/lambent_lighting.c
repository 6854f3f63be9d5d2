/* Turns lights into the numbers that the kernels read. */
#include "lambent_shade.h"

static int32_t lambent_limit(int32_t value, int32_t lowest, int32_t highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

static int32_t lambent_square_root(int32_t value) {
    int32_t root = 0;
    for (int32_t bit = 1 << 14; bit; bit >>= 1) {
        if ((root + bit) * (root + bit) <= value) root += bit;
    }
    return root;
}

/* A level plus 1.5 is very nearly a power, 1 / 2.37, of linear light, so albedo and light can be encoded apart and
 * then multiplied. This encodes the light, 0 to 4, in sixteenths of the kernel's unit. */
static int32_t lambent_encode_light(int32_t light) {
    if (light <= 0) return 0;
    int32_t scale = 1874 * 16;
    for (; light < 2 * LAMBENT_ONE; light *= 2) scale = scale * 3057 >> 12;
    const int32_t x = light >> 2;
    const int32_t power = 1609 + (x * (3305 - (818 * x >> 12)) >> 12);
    return power * scale >> 16;
}

static void lambent_set_ramp(lambent_lighting* lighting, int channel, int32_t ambient, int32_t color) {
    static const int32_t knots[5] = {0, LAMBENT_RAMP_KNOTS};
    int32_t values[5];
    values[0] = lambent_encode_light(ambient);
    for (int k = 1; k < 5; ++k) {
        const int32_t cosine = k == 4 ? 256 : 2 * knots[k] + 1;
        values[k] = lambent_encode_light(ambient + (color * cosine >> 8));
    }
    lighting->ramp_base[channel] = (int16_t)values[0];
    int32_t later_slope = 0;
    for (int k = 3; k >= 0; --k) {
        const int32_t slope = (values[k + 1] - values[k]) * 128 / (knots[k + 1] - knots[k]);
        lighting->ramp_weights[channel][k] = (int16_t)(slope - later_slope);
        later_slope = slope;
    }
}

static int16_t lambent_kernel_color(int32_t color) { return (int16_t)(2 * lambent_limit(color, 0, 2 * LAMBENT_ONE)); }

/* The full kernel's cosines reach only 8 * LAMBENT_UNIT, which a source's colour makes up for. */
static int16_t lambent_source_color(int32_t color) {
    return (int16_t)((lambent_kernel_color(color) * 4096 + LAMBENT_UNIT / 2) / LAMBENT_UNIT);
}

/* Aims at `point`, with distances measured in `reach`. */
static void lambent_set_target(lambent_target* target, const int32_t point[3], int32_t reach) {
    const int32_t scale = lambent_limit((256 * LAMBENT_ONE + reach / 2) / reach, 1, 2048);
    target->scale = (int16_t)-scale;
    for (int i = 0; i < 3; ++i) {
        const int32_t coordinate = lambent_limit(point[i], -100 * LAMBENT_ONE, 100 * LAMBENT_ONE);
        target->origin[i] = (int16_t)lambent_limit(coordinate * scale / 512, -32767, 32767);
    }
}

void lambent_set_sun(lambent_lighting* lighting, const int32_t ambient[3], const int32_t color[3],
                     const int32_t direction[3]) {
    for (int i = 0; i < 3; ++i) {
        lighting->ambient[i] = lambent_kernel_color(ambient[i]);
        lighting->sources[0].color[i] = lambent_source_color(color[i]);
        lambent_set_ramp(lighting, i, lighting->ambient[i] / 2, lambent_kernel_color(color[i]) / 2);
    }
    lighting->highlight = 0;
    lighting->lamp_count = 0;
    lambent_aim_sun(lighting, direction);
    lambent_set_shadows(lighting, 0);
}

void lambent_set_shadows(lambent_lighting* lighting, int on) {
    lighting->sources[0].target.scale = on ? LAMBENT_UNIT : 0;
}

void lambent_aim_sun(lambent_lighting* lighting, const int32_t direction[3]) {
    lighting->sun_sum = 0;
    for (int i = 0; i < 3; ++i) {
        const int32_t component = lambent_limit(direction[i], -LAMBENT_ONE, LAMBENT_ONE);
        const int32_t coarse = (component * 127 + LAMBENT_ONE / 2) >> 12;
        lighting->sun[i] = (int16_t)(coarse * 256);
        lighting->sun_sum = (int16_t)(lighting->sun_sum + coarse);
        lighting->sources[0].target.origin[i] = (int16_t)(component * LAMBENT_UNIT / LAMBENT_ONE);
    }
}

void lambent_set_highlight(lambent_lighting* lighting, const int32_t eye[3], int32_t strength, int32_t tightness) {
    int32_t squared = 0;
    for (int i = 0; i < 3; ++i) {
        const int32_t coordinate = lambent_limit(eye[i], -100 * LAMBENT_ONE, 100 * LAMBENT_ONE) / 32;
        squared += coordinate * coordinate;
    }
    lambent_set_target(&lighting->eye, eye, 32 * lambent_square_root(squared) + LAMBENT_ONE);
    /* The eye is never nearer than its reach, so these fit, and spare the kernel two multiplications. */
    lighting->eye.scale = (int16_t)(128 * lighting->eye.scale);
    for (int i = 0; i < 3; ++i) /* NOLINT(modernize-loop-convert): this is C too */
        lighting->eye.origin[i] = (int16_t)lambent_limit(16 * lighting->eye.origin[i], -32767, 32767);
    lighting->highlight = (int16_t)(lambent_limit(strength, 0, LAMBENT_ONE) * 8 * LAMBENT_UNIT / 4096);
    /* An eighth of it, in 16.16, for gaps between vectors of the length 4 * LAMBENT_UNIT. */
    const int32_t eighth = lambent_limit(tightness, LAMBENT_ONE, 1000 * LAMBENT_ONE) / 16 *
                           (32 * 4096 * 4096 / LAMBENT_UNIT * 64 / LAMBENT_UNIT) / 64;
    lighting->tightness_whole = (int16_t)(eighth >> 16);
    lighting->tightness_fraction = (uint16_t)eighth;
}

int lambent_add_lamp(lambent_lighting* lighting, const int32_t position[3], int32_t range, const int32_t color[3]) {
    if (lighting->lamp_count == LAMBENT_MAX_LAMPS) return 0;
    lambent_source* lamp = &lighting->sources[++lighting->lamp_count];
    lambent_set_target(&lamp->target, position, lambent_limit(range, LAMBENT_ONE / 8, 16 * LAMBENT_ONE));
    for (int i = 0; i < 3; ++i) lamp->color[i] = lambent_source_color(color[i]);
    return 1;
}
