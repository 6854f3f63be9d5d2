/* A scene's sky, for lambent_t3d.c. */
#ifndef LAMBENT_SKY_H
#define LAMBENT_SKY_H

#include <t3d/t3d.h>

#include "../game/lambent_frame.h"

typedef struct lambent_sky lambent_sky;

lambent_sky* lambent_load_sky(const lambent_asset* asset);
void lambent_free_sky(lambent_sky* sky);
/* Covers the viewport, and leaves its depths alone. `view` is in the asset's space, which `to_world` places. `matrix`
 * is cached memory that lasts until the RSP has drawn the picture. */
void lambent_draw_sky(const lambent_sky* sky, const T3DViewport* viewport, const lambent_view* view,
                      const T3DMat4* to_world, T3DMat4FP* matrix);

#endif
