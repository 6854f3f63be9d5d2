#include "lambent_lights.h"

typedef struct lambent_fixed {
    int32_t values[3];
} lambent_fixed;

static lambent_fixed lambent_fix(const float v[3], float scale, float extra) {
    lambent_fixed fixed;
    for (int i = 0; i < 3; ++i) fixed.values[i] = (int32_t)((scale * v[i] + extra) * LAMBENT_ONE);
    return fixed;
}

void lambent_light_run(lambent_lighting* lighting, const lambent_run* run, const float eye[3],
                       const lambent_lights* lights) {
    const lambent_fixed ambient = lambent_fix(lights->ambient, run->unlit ? 0 : 1, run->unlit ? 1 : run->glow);
    const lambent_fixed color = lambent_fix(lights->sun_color, run->unlit ? 0 : 1, 0);
    const lambent_fixed to_sun = lambent_fix(lights->to_sun, 1, 0);
    lambent_set_sun(lighting, ambient.values, color.values, to_sun.values);
    if (run->unlit) return;
    lambent_set_shadows(lighting, run->has_shadows);
    if (run->highlight > 0) {
        const float farthest = 100, distance = lambent_length(eye);
        const lambent_fixed near_eye = lambent_fix(eye, distance > farthest ? farthest / distance : 1, 0);
        lambent_set_highlight(lighting, near_eye.values, (int32_t)(run->highlight * LAMBENT_ONE),
                              (int32_t)(run->tightness * LAMBENT_ONE));
    }
    for (int i = 0; i < lights->lamp_count; ++i) {
        const lambent_lamp* lamp = &lights->lamps[i];
        const lambent_fixed position = lambent_fix(lamp->position, 1, 0), lamp_color = lambent_fix(lamp->color, 1, 0);
        lambent_add_lamp(lighting, position.values, (int32_t)(lamp->range * LAMBENT_ONE), lamp_color.values);
    }
}
