#include "lambent_frame.h"

static void lambent_cross(const float a[3], const float b[3], float result[3]) {
    for (int i = 0; i < 3; ++i) result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void lambent_turn(const lambent_transform* transform, const float v[3], float result[3]) {
    for (int i = 0; i < 3; ++i) {
        result[i] = v[0] * transform->axes[0][i] + v[1] * transform->axes[1][i] + v[2] * transform->axes[2][i];
    }
}

float lambent_invert(const lambent_transform* transform, lambent_transform* inverse) {
    float rows[3][3];
    for (int i = 0; i < 3; ++i) lambent_cross(transform->axes[(i + 1) % 3], transform->axes[(i + 2) % 3], rows[i]);
    const float determinant = lambent_dot_product(rows[0], transform->axes[0]);
    if (determinant == 0) return 0;
    const float scale = 1 / determinant;
    lambent_transform result;
    for (int i = 0; i < 3; ++i) {
        for (int k = 0; k < 3; ++k) result.axes[k][i] = scale * rows[i][k];
        result.origin[i] = -scale * lambent_dot_product(rows[i], transform->origin);
    }
    *inverse = result;
    return determinant;
}

void lambent_move_point(const lambent_transform* transform, float point[3]) {
    float turned[3];
    lambent_turn(transform, point, turned);
    for (int i = 0; i < 3; ++i) point[i] = turned[i] + transform->origin[i];
}

lambent_lights lambent_move_lights(const lambent_lights* lights, const lambent_transform* transform) {
    lambent_lights moved = *lights;
    lambent_turn(transform, lights->to_sun, moved.to_sun);
    float squares = 0;
    for (int i = 0; i < 9; ++i) squares += transform->axes[i / 3][i % 3] * transform->axes[i / 3][i % 3];
    const float scale = __builtin_sqrtf(squares / 3);
    for (int k = 0; k < lights->lamp_count && k < LAMBENT_MAX_LAMPS; ++k) {
        lambent_move_point(transform, moved.lamps[k].position);
        moved.lamps[k].range *= scale;
    }
    return moved;
}

static void lambent_limit_color(float color[3]) {
    for (int i = 0; i < 3; ++i) color[i] = color[i] < 0 ? 0 : color[i] > 2.5F ? 2.5F : color[i];
}

/* Brings a game's lights within what the kernels take, and leaves out lamps that do not reach the model. */
static lambent_lights lambent_tame(const lambent_lights* given) {
    const float longest_range = 16;
    lambent_lights lights = *given;
    const float length = lambent_length(lights.to_sun);
    for (int i = 0; i < 3; ++i) {
        lights.to_sun[i] = length > 0 ? lights.to_sun[i] / length : i == 1 ? 1.F : 0.F;
        if (length == 0) lights.sun_color[i] = 0;
    }
    lambent_limit_color(lights.sun_color);
    lambent_limit_color(lights.ambient);
    lights.lamp_count = 0;
    for (int k = 0; k < given->lamp_count && k < LAMBENT_MAX_LAMPS; ++k) {
        lambent_lamp lamp = given->lamps[k];
        if (lamp.range <= 0 || lambent_length(lamp.position) >= lamp.range + 1) continue;
        if (lamp.range > longest_range) {
            /* At the model's centre, its direction and strength stay the same. */
            for (int i = 0; i < 3; ++i) lamp.position[i] = given->lamps[k].position[i] * (longest_range / lamp.range);
            lamp.range = longest_range;
        }
        lambent_limit_color(lamp.color);
        lights.lamps[lights.lamp_count++] = lamp;
    }
    return lights;
}

void lambent_start(const lambent_asset* asset) {
    if (asset->kind->start) asset->kind->start(asset);
}

void lambent_light(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                   lambent_frame* frame) {
    const lambent_lights tame = lambent_tame(lights);
    asset->kind->light(asset, view, &tame, frame);
}
