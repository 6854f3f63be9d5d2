/* Lights, and how an object's palettes answer them. Freestanding; compiles as C99 and as C++. */
#ifndef LAMBENT_LIGHTS_H
#define LAMBENT_LIGHTS_H

#include "../shading/lambent_shade.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A point light whose strength is (1 - (distance / range)^2)^2. */
typedef struct lambent_lamp {
    float position[3];
    float color[3];
    float range;
} lambent_lamp;

/* Colours are linear, and white paint that faces a light of 1 shows white. Each channel is 0 to 2. */
typedef struct lambent_lights {
    float to_sun[3]; /* of any length */
    float sun_color[3];
    float ambient[3]; /* for objects; a scene's is baked */
    int lamp_count;
    lambent_lamp lamps[LAMBENT_MAX_LAMPS];
} lambent_lights;

/* Blocks of an object's palette entries that answer light in one way. */
typedef struct lambent_run {
    uint32_t first_block, block_count;
    float glow, highlight, tightness;
    int unlit, has_shadows;
} lambent_run;

/* Fills in the lighting of a run's job. `eye` and `lights` are in the object's space, and the sun's direction has unit
 * length. */
void lambent_light_run(lambent_lighting* lighting, const lambent_run* run, const float eye[3],
                       const lambent_lights* lights);

static inline float lambent_dot_product(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline float lambent_length(const float v[3]) { return __builtin_sqrtf(lambent_dot_product(v, v)); }

#ifdef __cplusplus
}
#endif

#endif
