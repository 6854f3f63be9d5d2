#include "lambent_sky.h"

#include <malloc.h>
#include <stdio.h>

#define HALF_SIDE 64 /* of the cube, in its vertices' units */

struct lambent_sky {
    _Alignas(16) T3DVertPacked vertices[LAMBENT_SKY_PANELS][2];
    const lambent_sky_panel* panels;
    sprite_t* sprite;
};

static void draw_panel(const lambent_sky* sky, int panel) {
    surface_t pixels = sprite_get_pixels(sky->sprite);
    const surface_t own =
        surface_make_sub(&pixels, 0, panel * LAMBENT_SKY_TEXELS, LAMBENT_SKY_TEXELS, LAMBENT_SKY_TEXELS);
    rdpq_sync_tile();
    rdpq_sync_load();
    rdpq_tex_upload(TILE0, &own, NULL);
    t3d_vert_load(sky->vertices[panel], 0, 4);
    t3d_tri_draw(0, 1, 3);
    t3d_tri_draw(0, 3, 2);
    t3d_tri_sync();
}

lambent_sky* lambent_load_sky(const lambent_asset* asset) {
    assertf(asset->sky, "%s has no sky, since it is not a scene", asset->name);
    lambent_sky* sky = memalign(16, sizeof *sky);
    assertf(sky, "No memory left for the sky of %s", asset->name);
    char path[96];
    snprintf(path, sizeof path, "rom:/%s/sky.sprite", asset->name);
    *sky = (lambent_sky){.panels = asset->sky, .sprite = sprite_load(path)};
    for (int panel = 0; panel < LAMBENT_SKY_PANELS; ++panel) {
        for (int k = 0; k < 4; ++k) {
            int16_t *position = t3d_vertbuffer_get_pos(sky->vertices[panel], k),
                    *texel = t3d_vertbuffer_get_uv(sky->vertices[panel], k);
            for (int i = 0; i < 3; ++i) position[i] = HALF_SIDE * sky->panels[panel].corners[k][i];
            texel[0] = 32 * (LAMBENT_SKY_TEXELS - 1) * (k % 2);
            texel[1] = 32 * (LAMBENT_SKY_TEXELS - 1) * (k / 2);
        }
    }
    data_cache_hit_writeback(sky->vertices, sizeof sky->vertices);
    return sky;
}

void lambent_free_sky(lambent_sky* sky) {
    sprite_free(sky->sprite);
    free(sky);
}

/* False if all its corners lie beyond one edge of the screen. */
static bool may_see(const lambent_view* view, const lambent_sky_panel* panel) {
    for (int side = 0; side < 4; ++side) {
        int outside = 0;
        for (int k = 0; k < 4; ++k) {
            const int8_t* corner = panel->corners[k];
            outside += lambent_dot_product(view->sides[side], (float[3]){corner[0], corner[1], corner[2]}) < 0;
        }
        if (outside == 4) return false;
    }
    return true;
}

void lambent_draw_sky(const lambent_sky* sky, const T3DViewport* viewport, const lambent_view* view,
                      const T3DMat4* to_world, T3DMat4FP* matrix) {
    const T3DMat4* lens = &viewport->matProj;
    if (lens->m[2][3] == 0) return; /* an orthographic camera looks one way only */
    /* The cube stands round the eye, between the near and the far plane: about a fifth of the way. */
    const float half_side = 0.1F * lens->m[3][2] / (1 + lens->m[2][2]);
    const float scale = half_side / (HALF_SIDE * lambent_length(to_world->m[0]));
    T3DVec4 eye;
    t3d_mat4_mul_vec3(&eye, to_world, &(T3DVec3){{view->eye[0], view->eye[1], view->eye[2]}});
    T3DMat4 cube = *to_world;
    for (int i = 0; i < 9; ++i) cube.m[i / 3][i % 3] *= scale;
    for (int i = 0; i < 3; ++i) cube.m[3][i] = eye.v[i];
    t3d_mat4_to_fixed_3x4(matrix, &cube);
    data_cache_hit_writeback(matrix, sizeof *matrix);

    rdpq_sync_pipe();
    rdpq_mode_push();
    rdpq_mode_begin();
    rdpq_mode_combiner(RDPQ_COMBINER_TEX);
    rdpq_mode_zbuf(false, false);
    rdpq_mode_antialias(AA_NONE);
    rdpq_mode_blender(0);
    rdpq_mode_fog(0);
    rdpq_mode_alphacompare(0);
    rdpq_mode_persp(true);
    rdpq_mode_mipmap(MIPMAP_NONE, 0);
    rdpq_mode_tlut(TLUT_NONE);
    rdpq_mode_filter(FILTER_BILINEAR);
    rdpq_mode_end();
    t3d_state_set_drawflags(T3D_FLAG_TEXTURED);
    t3d_matrix_push(matrix);
    for (int panel = 0; panel < LAMBENT_SKY_PANELS; ++panel) {
        if (may_see(view, &sky->panels[panel])) draw_panel(sky, panel);
    }
    t3d_matrix_pop(1);
    rdpq_sync_pipe();
    rdpq_mode_pop();
    rspq_flush();
}
