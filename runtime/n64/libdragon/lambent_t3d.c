#include "lambent_t3d.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <t3d/t3dmodel.h>

/* What a lambent_buffer holds for tiny3d. A scene's vertices are copied, since their colours change. */
typedef struct geometry {
    T3DMat4FP matrix;
    bool has_vertices;
    _Alignas(16) T3DVertPacked vertices[];
} geometry;

_Static_assert(offsetof(T3DVertPacked, rgbaA) / 16 == offsetof(T3DVertPacked, rgbaB) / 16, "colours share a line");

/* A part, as the importer has ordered it. */
typedef struct mesh {
    T3DObject* object;
    uint32_t first_vertex, vertex_count; /* both even */
} mesh;

struct lambent_model {
    const lambent_asset* asset;
    lambent_paint* paint;
    T3DModel* shape;
    T3DVertPacked* baked;
    int draw_flags;
    uint16_t* origins;       /* for each vertex that is relit, where a step's colours have its own */
    T3DVertPacked* vertices; /* those of the picture that is being drawn */
    mesh meshes[];
};

#define CHECK_MODEL(condition, asset) \
    assertf(condition, "%s.t3dm is not from this export.\nConvert it with lambent.mk.", (asset)->name)

/* The importer reorders vertices. The export gave those of a part different places or texture coordinates. */
static void find_origins(lambent_model* model, uint32_t part) {
    const int16_t* values;
    const uint32_t count = model->asset->kind->vertices(model->asset, part, &values);
    const int step = LAMBENT_POSITION_UNIT / model->asset->position_unit;
    const mesh* own = &model->meshes[part];
    for (uint32_t i = own->first_vertex; i < own->first_vertex + own->vertex_count; ++i) {
        const int16_t *position = t3d_vertbuffer_get_pos(model->baked, i),
                      *texel = t3d_vertbuffer_get_uv(model->baked, i);
        const int16_t wanted[5] = {step * position[0], step * position[1], step * position[2], texel[0], texel[1]};
        uint32_t origin = 0;
        while (origin < count && memcmp(values + 5 * origin, wanted, sizeof wanted) != 0) ++origin;
        CHECK_MODEL(origin < count, model->asset);
        model->origins[i] = origin * model->asset->kind->color_stride;
    }
}

static void find_meshes(lambent_model* model) {
    const lambent_asset* asset = model->asset;
    T3DModelIter objects = t3d_model_iter_create(model->shape, T3D_CHUNK_TYPE_OBJECT);
    while (t3d_model_iter_next(&objects)) {
        T3DObject* object = objects.object;
        const uint32_t part = strtoul(object->name + strlen("part"), NULL, 10);
        CHECK_MODEL(part < asset->part_count, asset);
        mesh* own = &model->meshes[part];
        *own = (mesh){object, 2 * (object->parts[0].vert - model->baked), 0};
        for (int i = 0; i < object->numParts; ++i) own->vertex_count += object->parts[i].vertLoadCount;
        if (model->origins) find_origins(model, part);
    }
    for (uint32_t i = 0; i < asset->part_count; ++i) CHECK_MODEL(model->meshes[i].object, asset);
}

static size_t vertex_bytes(uint32_t count) { return count / 2 * sizeof(T3DVertPacked); }

static void draw_part(void* user, uint32_t part, const uint32_t* colors) {
    const lambent_model* model = user;
    const mesh* own = &model->meshes[part];
    T3DVertPacked* first = model->vertices + own->first_vertex / 2;
    if (colors) {
        const uint16_t* origin = model->origins + own->first_vertex;
        for (T3DVertPacked *pair = first, *end = first + own->vertex_count / 2; pair != end; ++pair, origin += 2) {
            pair->rgbaA = colors[origin[0]];
            pair->rgbaB = colors[origin[1]];
            /* Writes back the one line of the cache that holds both. */
            __asm__ volatile("cache 0x19, 0(%0)" : : "r"(&pair->rgbaA) : "memory");
        }
    }
    for (int i = 0; i < own->object->numParts; ++i) {
        own->object->parts[i].vert = first;
        first += own->object->parts[i].vertLoadCount / 2;
    }
    t3d_model_draw_object(own->object, NULL);
}

lambent_model* lambent_load(const lambent_asset* asset, int options) {
    char path[96];
    snprintf(path, sizeof path, "rom:/%s.t3dm", asset->name);
    T3DModel* shape = t3d_model_load(path);
    const uint32_t relit = asset->scenery && !(options & LAMBENT_BAKED_VERTICES) ? shape->totalVertCount : 0;
    const size_t size = sizeof(lambent_model) + asset->part_count * sizeof(mesh);
    lambent_model* model = calloc(1, size + relit * sizeof(uint16_t));
    assertf(model, "No memory left for %s", asset->name);
    model->asset = asset;
    model->shape = shape;
    model->baked = t3d_model_get_vertices(shape);
    model->origins = relit ? (uint16_t*)(model->meshes + asset->part_count) : NULL;
    model->draw_flags =
        T3D_FLAG_DEPTH | T3D_FLAG_TEXTURED | (asset->scenery || options & LAMBENT_FOG ? T3D_FLAG_SHADED : 0);
    model->paint =
        lambent_load_paint(asset, (lambent_paint_settings){.draw_part = draw_part,
                                                           .user = model,
                                                           .extra_bytes = sizeof(geometry) + vertex_bytes(relit),
                                                           .keeps_baked_vertices = !relit,
                                                           .keeps_fog = options & LAMBENT_FOG});
    find_meshes(model);
    return model;
}

void lambent_free(lambent_model* model) {
    lambent_free_paint(model->paint);
    t3d_model_free(model->shape);
    free(model);
}

static lambent_transform to_transform(const T3DMat4* matrix) {
    lambent_transform transform;
    for (int i = 0; i < 3; ++i) {
        for (int k = 0; k < 3; ++k) transform.axes[k][i] = matrix->m[k][i];
        transform.origin[i] = matrix->m[3][i];
    }
    return transform;
}

lambent_lights lambent_default_lights(const lambent_asset* asset, const T3DMat4* placement) {
    const lambent_transform transform = to_transform(placement);
    return lambent_move_lights(&asset->lights, &transform);
}

static lambent_view view_of(const T3DViewport* viewport, const T3DMat4* to_world) {
    T3DMat4 to_camera, to_screen;
    t3d_mat4_mul(&to_camera, &viewport->matCamera, to_world);
    t3d_mat4_mul(&to_screen, &viewport->matProj, &to_camera);
    T3DFrustum frustum;
    t3d_mat4_to_frustum(&frustum, &to_screen);
    lambent_transform camera = to_transform(&to_camera);
    lambent_invert(&camera, &camera);

    lambent_view view;
    memcpy(view.sides, frustum.planes, sizeof view.sides);
    /* An orthographic camera is as one that stands far back. */
    const bool has_perspective = viewport->matProj.m[2][3] != 0;
    view.focal_length = has_perspective ? 0.5F * viewport->size[1] * viewport->matProj.m[1][1] : 0;
    const float length = lambent_length(camera.axes[2]);
    for (int i = 0; i < 3; ++i) {
        view.forward[i] = -camera.axes[2][i] / length;
        view.eye[i] = has_perspective ? camera.origin[i] : -1000 * view.forward[i];
    }
    return view;
}

static void set_tiny3d_state(const lambent_model* model, bool is_mirrored) {
    if (model->asset->scenery) {
        t3d_fog_set_enabled(false);
        t3d_light_set_count(0);
        t3d_light_set_ambient((const uint8_t[]){255, 255, 255, 255});
    }
    t3d_state_set_drawflags(model->draw_flags | (is_mirrored ? T3D_FLAG_CULL_FRONT : T3D_FLAG_CULL_BACK));
}

void lambent_draw(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                  const lambent_lights* lights) {
    const lambent_asset* asset = model->asset;
    T3DMat4 to_file, to_world;
    t3d_mat4_identity(&to_file);
    t3d_mat4_scale(&to_file, asset->radius, asset->radius, asset->radius);
    t3d_mat4_translate(&to_file, asset->centre[0], asset->centre[1], asset->centre[2]);
    t3d_mat4_mul(&to_world, placement, &to_file);
    lambent_transform to_asset = to_transform(&to_world);
    const float determinant = lambent_invert(&to_asset, &to_asset);
    if (determinant == 0) return;
    const lambent_view view = view_of(viewport, &to_world);
    if (!lambent_is_on_screen(&view, (float[3]){0}, 1)) return;

    lambent_buffer* buffer = lambent_take_buffer(model->paint);
    geometry* own = lambent_extra_of(buffer);
    model->vertices = model->origins ? own->vertices : model->baked;
    if (model->origins && !own->has_vertices) {
        memcpy(own->vertices, model->baked, vertex_bytes(model->shape->totalVertCount));
        data_cache_hit_writeback(own->vertices, vertex_bytes(model->shape->totalVertCount));
        own->has_vertices = true;
    }
    for (int i = 0; i < 9; ++i) to_world.m[i / 3][i % 3] /= asset->position_unit;
    t3d_mat4_to_fixed_3x4(&own->matrix, &to_world);
    data_cache_hit_writeback(&own->matrix, sizeof own->matrix);

    set_tiny3d_state(model, determinant < 0);
    t3d_matrix_push(&own->matrix);
    const lambent_lights own_lights = lambent_move_lights(lights, &to_asset);
    lambent_paint_picture(buffer, &view, &own_lights);
    t3d_matrix_pop(1);
}
