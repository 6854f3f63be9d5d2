#include "lambent_t3d.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <t3d/t3dmodel.h>

#include "lambent_sky.h"

/* What a lambent_buffer holds for tiny3d. A scene's vertices are copied, since their colours change, and an
 * animated object's, since their places do. */
typedef struct geometry {
    T3DMat4FP matrix, sky_matrix;
    bool has_vertices;
    _Alignas(16) T3DVertPacked vertices[];
} geometry;

_Static_assert(offsetof(T3DVertPacked, rgbaA) / 16 == offsetof(T3DVertPacked, rgbaB) / 16, "colours share a line");
_Static_assert(offsetof(T3DVertPacked, posB) == sizeof(lambent_point), "a pair starts with two points");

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
    lambent_sky* sky;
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

/* Nothing reads a normal, so its place holds the blend, and posing reads only half of each pair. */
static void find_blends(lambent_model* model) {
    const lambent_skeleton* skeleton = model->asset->skeleton;
    const T3DChunkSkeleton* joints = t3d_model_get_skeleton(model->shape);
    CHECK_MODEL(joints && joints->boneCount == skeleton->joint_count, model->asset);
    for (T3DVertPacked *pair = model->baked, *end = pair + model->shape->totalVertCount / 2; pair != end; ++pair) {
        pair->normA = pair->rgbaA >> 16;
        pair->normB = pair->rgbaB >> 16;
        CHECK_MODEL(pair->normA < skeleton->blend_count && pair->normB < skeleton->blend_count, model->asset);
    }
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
    const size_t copied_bytes = relit || asset->skeleton ? vertex_bytes(shape->totalVertCount) : 0;
    model->paint = lambent_load_paint(asset, (lambent_paint_settings){.draw_part = draw_part,
                                                                      .user = model,
                                                                      .extra_bytes = sizeof(geometry) + copied_bytes,
                                                                      .keeps_baked_vertices = !relit,
                                                                      .keeps_fog = options & LAMBENT_FOG});
    find_meshes(model);
    if (asset->skeleton) find_blends(model);
    if (options & LAMBENT_SKY) model->sky = lambent_load_sky(asset);
    return model;
}

void lambent_free(lambent_model* model) {
    lambent_free_paint(model->paint);
    if (model->sky) lambent_free_sky(model->sky);
    t3d_model_free(model->shape);
    free(model);
}

const T3DModel* lambent_shape_of(const lambent_model* model) { return model->shape; }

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

static T3DMat4 asset_to_world(const lambent_asset* asset, const T3DMat4* placement) {
    T3DMat4 to_file, to_world;
    t3d_mat4_identity(&to_file);
    t3d_mat4_scale(&to_file, asset->radius, asset->radius, asset->radius);
    t3d_mat4_translate(&to_file, asset->centre[0], asset->centre[1], asset->centre[2]);
    t3d_mat4_mul(&to_world, placement, &to_file);
    return to_world;
}

T3DVec3 lambent_bone_place(const lambent_model* model, const T3DMat4* placement, const T3DSkeleton* skeleton,
                           int bone) {
    assertf(bone >= 0 && bone < skeleton->skeletonRef->boneCount, "%s has no bone %d", model->asset->name, bone);
    const T3DMat4 to_world = asset_to_world(model->asset, placement);
    const lambent_transform transform = to_transform(&to_world);
    T3DVec3 place;
    for (int i = 0; i < 3; ++i) place.v[i] = skeleton->bones[bone].matrix.m[3][i] / model->asset->position_unit;
    lambent_move_point(&transform, place.v);
    return place;
}

lambent_lights lambent_lights_in(const lambent_model* scene, const T3DMat4* placement, const T3DVec3* place,
                                 const lambent_lights* lights) {
    const lambent_asset* asset = scene->asset;
    assertf(asset->scenery, "%s is not a scene", asset->name);
    const T3DMat4 to_world = asset_to_world(asset, placement);
    lambent_transform to_asset = to_transform(&to_world);
    if (lambent_invert(&to_asset, &to_asset) == 0) return *lights;
    T3DVec3 own_place = *place;
    lambent_move_point(&to_asset, own_place.v);
    lambent_lights own = lambent_move_lights(lights, &to_asset), result = *lights;
    /* Baked vertices keep the shadows of the baked sun. */
    if (!scene->origins) memcpy(own.to_sun, asset->lights.to_sun, sizeof own.to_sun);
    asset->kind->light_at(asset, own_place.v, &own);
    memcpy(result.ambient, own.ambient, sizeof own.ambient);
    memcpy(result.sun_color, own.sun_color, sizeof own.sun_color);
    return result;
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

static void pose(lambent_model* model, lambent_buffer* buffer, lambent_joints joints) {
    lambent_pose_picture(buffer, joints);
    for (uint32_t i = 0; i < model->shape->totalVertCount / 2; ++i) {
        lambent_point* moved = (lambent_point*)&model->vertices[i];
        /* The two points fill a line of the cache, which need not be read first, and is written back at once. */
        __asm__ volatile("cache 0x0D, 0(%0)" : : "r"(moved) : "memory");
        model->asset->kind->move_points(model->asset, (const lambent_point*)&model->baked[i], moved, 2);
        __asm__ volatile("cache 0x19, 0(%0)" : : "r"(moved) : "memory");
    }
}

static void draw_model(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                       const lambent_lights* lights, lambent_joints joints) {
    const lambent_asset* asset = model->asset;
    T3DMat4 to_world = asset_to_world(asset, placement);
    lambent_transform to_asset = to_transform(&to_world);
    const float determinant = lambent_invert(&to_asset, &to_asset);
    if (determinant == 0) return;
    const lambent_view view = view_of(viewport, &to_world);
    const bool is_on_screen = lambent_is_on_screen(&view, (float[3]){0}, 1);
    if (!is_on_screen && !model->sky) return;

    lambent_buffer* buffer = lambent_take_buffer(model->paint);
    geometry* own = lambent_extra_of(buffer);
    if (model->sky) lambent_draw_sky(model->sky, viewport, &view, &to_world, &own->sky_matrix);
    if (!is_on_screen) return;
    const bool is_copied = model->origins || asset->skeleton;
    model->vertices = is_copied ? own->vertices : model->baked;
    if (is_copied && !own->has_vertices) {
        memcpy(own->vertices, model->baked, vertex_bytes(model->shape->totalVertCount));
        data_cache_hit_writeback(own->vertices, vertex_bytes(model->shape->totalVertCount));
        own->has_vertices = true;
    }
    if (asset->skeleton) pose(model, buffer, joints);
    for (int i = 0; i < 9; ++i) to_world.m[i / 3][i % 3] /= asset->position_unit;
    t3d_mat4_to_fixed_3x4(&own->matrix, &to_world);
    data_cache_hit_writeback(&own->matrix, sizeof own->matrix);

    set_tiny3d_state(model, determinant < 0);
    t3d_matrix_push(&own->matrix);
    const lambent_lights own_lights = lambent_move_lights(lights, &to_asset);
    lambent_paint_picture(buffer, &view, &own_lights);
    t3d_matrix_pop(1);
}

void lambent_draw(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                  const lambent_lights* lights) {
    draw_model(model, viewport, placement, lights, (lambent_joints){0});
}

void lambent_draw_posed(lambent_model* model, const T3DViewport* viewport, const T3DMat4* placement,
                        const lambent_lights* lights, const T3DSkeleton* skeleton) {
    assertf(model->asset->skeleton && skeleton->skeletonRef == t3d_model_get_skeleton(model->shape),
            "This is not a skeleton of %s.\nExport it with --animation, and\nmake one from lambent_shape_of.",
            model->asset->name);
    draw_model(model, viewport, placement, lights, (lambent_joints){skeleton->bones[0].matrix.m[0], sizeof(T3DBone)});
}
