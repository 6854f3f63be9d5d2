/* Lights one picture of an asset: the jobs that shade its palettes, what is in sight, and a scene's vertex colours.
 * It touches no hardware. Freestanding; compiles as C99 and as C++. */
#ifndef LAMBENT_FRAME_H
#define LAMBENT_FRAME_H

#include "lambent_asset.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A point p goes to p[0] * axes[0] + p[1] * axes[1] + p[2] * axes[2] + origin. */
typedef struct lambent_transform {
    float axes[3][3];
    float origin[3];
} lambent_transform;

/* A camera, in the asset's space. */
typedef struct lambent_view {
    float eye[3];
    float forward[3];   /* of unit length */
    float focal_length; /* in pixels; 0 always chooses the largest textures */
    float sides[4][4];  /* the screen's edges: a unit normal that points inwards, and the origin's height above it */
} lambent_view;

/* A part, ready to draw. */
typedef struct lambent_step {
    uint32_t part, texture;
    const uint16_t* palettes[2]; /* an object has only the first */
    /* RGBA for each vertex, the kind's color_stride apart, until the next step; or null, for the baked ones. Each that
     * has one has a bit in `lit`. */
    const uint32_t* colors;
    uint64_t lit;
} lambent_step;

typedef struct lambent_frame {
    /* The caller's memory. Keep the two together, zeroed at first and aligned to 16 bytes. */
    lambent_job* jobs;  /* most_jobs + 1 */
    uint16_t* palettes; /* 16 * palette_blocks */
    int keeps_baked_vertices;

    /* Called first, with the number of jobs. That is 0 if the palettes are right already. */
    void (*run_jobs)(struct lambent_frame* frame, uint32_t count);
    /* Then for each part that is in sight, in the order that needs the fewest loads. */
    void (*take_step)(struct lambent_frame* frame, const lambent_step* step);

    /* Null, or an animated object's entries as the kind's `pose` has left them. */
    lambent_block* posed_blocks;
} lambent_frame;

/* The joints of the glTF's skeleton: a matrix for each, from its own space to the model's, `stride` bytes apart. Each
 * is four columns of four, and its shift counts in the asset's position_unit. */
typedef struct lambent_joints {
    const float* matrices; /* null for the pose that the model was bound in */
    uint32_t stride;
} lambent_joints;

/* A vertex of an animated object. In the glTF, `blend` is 256 times its red plus its green. */
typedef struct lambent_point {
    int16_t position[3];
    uint16_t blend;
} lambent_point;

/* What the kinds of asset do differently. A game links only the code for the kinds that it has. */
typedef struct lambent_kind {
    void (*start)(const lambent_asset* asset);
    void (*light)(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                  lambent_frame* frame);
    /* Of a scene: x, y, z, s and t of each of a part's vertices, as the viewer holds them. Returns their number. */
    uint32_t (*vertices)(const lambent_asset* asset, uint32_t part, const int16_t** values);
    uint32_t color_stride;
    /* Of a scene: changes the lights to those of an object at this place, which are those of the floor below it. */
    void (*light_at)(const lambent_asset* asset, const float place[3], lambent_lights* lights);

    /* Of an animated object: turns its entries, in `blocks`, which started as a copy and is aligned to 16 bytes. */
    void (*pose)(const lambent_asset* asset, lambent_joints joints, lambent_block* blocks);
    /* Then moves any of its vertices into that pose. */
    void (*move_points)(const lambent_asset* asset, const lambent_point* at_rest, lambent_point* moved, uint32_t count);
} lambent_kind;

/* Call once for each asset, before its first frame. */
void lambent_start(const lambent_asset* asset);
/* `view` and `lights` are in the asset's space. */
void lambent_light(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                   lambent_frame* frame);

/* Returns the determinant. If that is 0, `inverse` is left alone. The two may be the same. */
float lambent_invert(const lambent_transform* transform, lambent_transform* inverse);
void lambent_move_point(const lambent_transform* transform, float point[3]);
lambent_lights lambent_move_lights(const lambent_lights* lights, const lambent_transform* transform);

static inline int lambent_is_on_screen(const lambent_view* view, const float centre[3], float radius) {
    int i = 0;
    while (i < 4 && lambent_dot_product(view->sides[i], centre) + view->sides[i][3] >= -radius) ++i;
    return i == 4;
}

static inline int lambent_may_see(const lambent_view* view, const lambent_part* part) {
    const float offset[3] = {part->centre[0] - view->eye[0], part->centre[1] - view->eye[1],
                             part->centre[2] - view->eye[2]};
    const float behind = lambent_dot_product(offset, part->axis) - part->radius;
    if (behind >= 0 && behind * behind >= part->cutoff * part->cutoff * lambent_dot_product(offset, offset)) return 0;
    return lambent_is_on_screen(view, part->centre, part->radius);
}

#ifdef __cplusplus
}
#endif

#endif
