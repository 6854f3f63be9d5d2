/* What `lambent export` writes about a model. Freestanding; compiles as C99 and as C++.
 *
 * An asset's own space has the model within 1 of the origin. "File space" is that of the model that was exported. */
#ifndef LAMBENT_ASSET_H
#define LAMBENT_ASSET_H

#include "../relight/lambent_lights.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LAMBENT_PART_VERTICES 64
#define LAMBENT_POSITION_UNIT 16384
/* The RSP is given about this many blocks at a time, so that urgent work such as sound can come between. */
#define LAMBENT_JOB_BLOCKS 56

typedef struct lambent_texture {
    uint8_t width_log2, height_log2;
    uint8_t repeats, mirrored_s, mirrored_t;
    uint8_t level; /* 0, or how often it has been halved. A texture's smaller levels follow it. */
    uint8_t has_holes;
} lambent_texture;

/* Triangles that share a texture and a palette: one mesh of the glTF. */
typedef struct lambent_part {
    float centre[3], radius;
    float axis[3], cutoff; /* all face away if dot(centre - eye, axis) >= cutoff * length(centre - eye) + radius */
    uint16_t texture;
    uint16_t palette; /* of an object, in blocks */
} lambent_part;

/* Vertices and palette entries follow bones, and each bone follows one joint of the glTF's skeleton. */
typedef struct lambent_bone {
    uint32_t joint;
    float to_joint[4][3]; /* the axes and the origin of the asset at rest, in the joint's space */
} lambent_bone;

typedef struct lambent_skeleton {
    const lambent_bone* bones;
    uint32_t bone_count, joint_count;
    const uint8_t (*blends)[8];              /* four bones, and their weights in 32nds */
    uint32_t blend_count, entry_blend_count; /* those of entries come first */
    const uint16_t* entry_blends;            /* for each palette entry, the number of its blend */
    void *matrices, *entry_matrices;         /* working memory */
} lambent_skeleton;

#define LAMBENT_SKY_PANELS 24
#define LAMBENT_SKY_TEXELS 32 /* along a panel's side; the sprite holds them one below another */

/* A quarter of a side of the sky's cube. Its corners are -1, 0 or 1 along each axis, in the order of reading. */
typedef struct lambent_sky_panel {
    int8_t corners[4][3];
} lambent_sky_panel;

typedef struct lambent_asset {
    const char* name;        /* of its model and its folder of sprites, under rom:/ */
    float centre[3], radius; /* of the model, in file space */
    int position_unit;       /* of the converted model's vertices; it divides LAMBENT_POSITION_UNIT */
    lambent_lights lights;   /* those that the viewer starts with, in file space */

    const struct lambent_kind* kind;
    uint32_t palette_entries; /* in each; textures are CI4 if this is 16, and otherwise CI8 */
    uint32_t palette_blocks;  /* of 16 colours, in all the palettes of a frame */
    uint32_t most_jobs;
    const lambent_texture* textures;
    uint32_t texture_count;
    const lambent_part* parts;
    uint32_t part_count;

    const lambent_block* blocks; /* of an object */
    const lambent_run* runs;
    uint32_t run_count;

    uint32_t* scenery; /* of a scene: the viewer's tables, which formats/scenery.h describes */
    int is_classic;
    const lambent_sky_panel* sky; /* of a scene */

    const lambent_skeleton* skeleton; /* of an animated object */
} lambent_asset;

extern const struct lambent_kind lambent_object_kind, lambent_animated_kind, lambent_scene_kind;

#ifdef __cplusplus
}
#endif

#endif
