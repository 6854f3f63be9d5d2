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
        lighting->sources[0].color[i] = lambent_kernel_color(color[i]);
        lambent_set_ramp(lighting, i, lighting->ambient[i] / 2, lighting->sources[0].color[i] / 2);
    }
    lighting->highlight = 0;
    lighting->lamp_count = 0;
    lambent_aim_sun(lighting, direction);
}

void lambent_aim_sun(lambent_lighting* lighting, const int32_t direction[3]) {
    lighting->sun_sum = 0;
    lighting->sources[0].target.scale = 0;
    for (int i = 0; i < 3; ++i) {
        const int32_t component = lambent_limit(direction[i], -LAMBENT_ONE, LAMBENT_ONE);
        const int32_t coarse = (component * 127 + LAMBENT_ONE / 2) >> 12;
        lighting->sun[i] = (int16_t)(coarse * 256);
        lighting->sun_sum = (int16_t)(lighting->sun_sum + coarse);
        lighting->sources[0].target.origin[i] = (int16_t)(component * 2047 / LAMBENT_ONE);
    }
}

void lambent_set_highlight(lambent_lighting* lighting, const int32_t eye[3], int32_t strength, int32_t tightness) {
    int32_t squared = 0;
    for (int i = 0; i < 3; ++i) {
        const int32_t coordinate = lambent_limit(eye[i], -100 * LAMBENT_ONE, 100 * LAMBENT_ONE) / 32;
        squared += coordinate * coordinate;
    }
    lambent_set_target(&lighting->eye, eye, 32 * lambent_square_root(squared) + LAMBENT_ONE);
    lighting->highlight = (int16_t)lambent_limit(lambent_limit(strength, 0, LAMBENT_ONE) * 8, 0, 32767);
    const int32_t eighth = 2 * lambent_limit(tightness, LAMBENT_ONE, 1000 * LAMBENT_ONE);
    lighting->tightness_whole = (int16_t)(eighth >> 16);
    lighting->tightness_fraction = (uint16_t)eighth;
}

int lambent_add_lamp(lambent_lighting* lighting, const int32_t position[3], int32_t range, const int32_t color[3]) {
    if (lighting->lamp_count == LAMBENT_MAX_LAMPS) return 0;
    lambent_source* lamp = &lighting->sources[++lighting->lamp_count];
    lambent_set_target(&lamp->target, position, lambent_limit(range, LAMBENT_ONE / 8, 16 * LAMBENT_ONE));
    for (int i = 0; i < 3; ++i) lamp->color[i] = lambent_kernel_color(color[i]);
    return 1;
}
