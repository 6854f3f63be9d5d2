/* Shades an asset's palettes on the RSP, and gives them and its textures to rdpq. lambent_t3d.h adds the triangles;
 * a game that draws them in another way uses this file directly. */
#ifndef LAMBENT_RDPQ_H
#define LAMBENT_RDPQ_H

#include <libdragon.h>

#include "../game/lambent_frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call once, after rdpq_init. `frames_in_flight` is the number of the display's buffers. */
void lambent_init(int frames_in_flight);
void lambent_close(void);
/* Call once in each frame, after display_get. It lets the buffers of finished frames be used again. */
void lambent_next_frame(void);

/* An asset's textures, and a buffer for each of its pictures that the RDP may not have finished. */
typedef struct lambent_paint lambent_paint;
typedef struct lambent_buffer lambent_buffer;

/* Draws the triangles of a part, with TILE0. For a scene, `colors` is as in a lambent_step. For an object it is NULL,
 * and the call is made once for each part and buffer, and recorded in a block. */
typedef void lambent_draw_part(void* user, uint32_t part, const uint32_t* colors);

typedef struct lambent_paint_settings {
    lambent_draw_part* draw_part;
    void* user;
    size_t extra_bytes; /* for the caller, in each buffer */
    bool keeps_baked_vertices;
    bool keeps_fog; /* of an object, whose triangles then need shading; a scene's alpha holds its shadows instead */
} lambent_paint_settings;

/* Reads the sprites from rom:/. */
lambent_paint* lambent_load_paint(const lambent_asset* asset, lambent_paint_settings settings);
/* Waits for the RDP first. */
void lambent_free_paint(lambent_paint* paint);

/* Takes a buffer that no frame in flight uses, and allocates one if there is none. It serves one picture. */
lambent_buffer* lambent_take_buffer(lambent_paint* paint);
/* The caller's bytes in it: cached, zeroed at first and aligned to 16. */
void* lambent_extra_of(const lambent_buffer* buffer);

/* Poses an animated object's palette entries for this picture. The kind's move_points then gives its vertices. */
void lambent_pose_picture(lambent_buffer* buffer, lambent_joints joints);

/* Queues the shading, sets the combiner, and uploads each part's texels and palettes before it is drawn. rdpq's mode is
 * then put back. `view` and `lights` are in the asset's space. This cannot be recorded in a block. */
void lambent_paint_picture(lambent_buffer* buffer, const lambent_view* view, const lambent_lights* lights);

#ifdef __cplusplus
}
#endif

#endif
