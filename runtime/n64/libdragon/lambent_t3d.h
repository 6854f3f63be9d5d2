/* Lights and draws what `lambent export --for libdragon` wrote, with tiny3d.
 *
 *     lambent_init(display_get_num_buffers());
 *     lambent_model* statue = lambent_load(&statue_lit, 0);
 *     ...
 *     lambent_next_frame();
 *     lambent_draw(statue, &viewport, &placement, &lights);
 */
#ifndef LAMBENT_T3D_H
#define LAMBENT_T3D_H

#include <t3d/t3d.h>
#include <t3d/t3dskeleton.h>

#include "lambent_rdpq.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lambent_model lambent_model;

enum {
    /* A scene keeps the vertex colours of its glTF, which spares the CPU and a copy of its vertices for each buffer.
     * Only its relief then follows the sun, and lamps have no effect. */
    LAMBENT_BAKED_VERTICES = 1,
    /* An object takes the game's fog, which costs the RSP and the RDP a little. */
    LAMBENT_FOG = 2,
    /* A scene draws its sky first, over the whole viewport, so draw it before anything else. That takes 96 KiB. */
    LAMBENT_SKY = 4,
};

/* Reads the model and its sprites from rom:/. `options` is 0, or some of the above. */
lambent_model* lambent_load(const lambent_asset* asset, int options);
/* Waits for the RDP first. */
void lambent_free(lambent_model* model);

/* `placement` takes the coordinates of the file that was exported to the world's, in which `lights` are given.
 * Attach the viewport first, and have no matrix pushed. Draw a model as often in a frame as you like, but not in a
 * block. rdpq's mode is kept; texture memory, tiles, the blend colour and tiny3d's draw flags are not. A scene also
 * turns off tiny3d's fog and lights, and makes its ambient light white. */
void lambent_draw(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                  const lambent_lights* lights);

/* The model as tiny3d holds it, for t3d_skeleton_create and t3d_anim_create. It lasts until lambent_free. */
const T3DModel* lambent_shape_of(const lambent_model* model);
/* Draws an animated object in the pose that t3d_skeleton_update has left. The skeleton is read before this returns, so
 * it needs only one buffer. lambent_draw shows the pose that the model was bound in. */
void lambent_draw_posed(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                        const lambent_lights* lights, const T3DSkeleton* skeleton);
/* Where in the world a bone of that skeleton is, for a model that is placed so. */
T3DVec3 lambent_bone_place(const lambent_model* model, const T3DMat4* placement, const T3DSkeleton* skeleton, int bone);

/* The lights for an object whose middle is at `place` in the world, within a scene that is placed so and drawn with
 * `lights`. It gets the ambient light and the share of the sun of the floor below it. With no floor, nothing changes.
 */
lambent_lights lambent_lights_in(const lambent_model* scene, const T3DMat4* placement, const T3DVec3* place,
                                 const lambent_lights* lights);

/* The lights that the viewer starts with, in the world, for a model that is placed so. */
lambent_lights lambent_default_lights(const lambent_asset* asset, const T3DMat4* placement);

#ifdef __cplusplus
}
#endif

#endif
