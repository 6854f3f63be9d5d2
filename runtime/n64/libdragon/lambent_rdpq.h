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

/* Memory that stays as it is until the RDP has finished the current frame. */
typedef struct lambent_buffer {
    lambent_frame frame; /* its steps last only until the paint's next lambent_shade_buffer */
    void* extra;         /* the caller's own; cached, zeroed at first and aligned to 16 bytes */
    uint32_t last_frame;
    struct lambent_buffer* next;
} lambent_buffer;

/* Reads the sprites from rom:/. Each buffer will have `extra_bytes`. */
lambent_paint* lambent_load_paint(const lambent_asset* asset, size_t extra_bytes);
/* Waits for the RDP first. */
void lambent_free_paint(lambent_paint* paint);

/* Takes a buffer that no frame in flight uses, and allocates one if there is none. */
lambent_buffer* lambent_take_buffer(lambent_paint* paint);
/* Plans the picture, writes its jobs back from the cache and queues them. `view` and `lights` are in the asset's
 * space. Do not record this in a block. */
void lambent_shade_buffer(lambent_paint* paint, lambent_buffer* buffer, const lambent_view* view,
                          const lambent_lights* lights);

/* Sets the combiner, the palette mode and the alpha test. For a scene it also turns off fog. */
void lambent_set_mode(const lambent_paint* paint);
/* Uploads what `step` needs beyond `previous`, which is NULL for the first. Triangles then use TILE0. */
void lambent_upload(const lambent_paint* paint, const lambent_step* step, const lambent_step* previous);
/* Call after the last triangle. rdpq does not add its own syncs for triangles that other microcode drew. */
void lambent_sync(void);

#ifdef __cplusplus
}
#endif

#endif
