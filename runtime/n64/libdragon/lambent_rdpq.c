#include "lambent_rdpq.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

DEFINE_RSP_UCODE(rsp_lambent);

#define TEXELS_TILE TILE7
#define FIRST_PALETTE_TILE TILE6
#define SECOND_PALETTE_TILE TILE5
#define PALETTE_MEMORY 0x800

struct lambent_paint {
    const lambent_asset* asset;
    lambent_paint_settings settings;
    uint8_t** texels; /* for each texture */
    lambent_buffer* buffers;
};

/* What texture memory holds. */
typedef struct contents {
    const lambent_texture* layout;
    const uint8_t* texels;
    const uint16_t* palettes[2];
} contents;

struct lambent_buffer {
    lambent_frame frame; /* first, so that its callbacks find the rest */
    lambent_paint* paint;
    void* extra;
    rspq_block_t** blocks; /* of an object: one for each part that has been in sight */
    contents loaded;
    uint32_t last_frame;
    lambent_buffer* next;
};

static uint32_t overlay, current_frame, frames_kept;

void lambent_init(int frames_in_flight) {
    assertf(frames_in_flight >= 1, "lambent_init needs the number of the display's buffers, not %d", frames_in_flight);
    if (!overlay) overlay = rspq_overlay_register(&rsp_lambent);
    frames_kept = frames_in_flight;
}

void lambent_close(void) {
    if (!overlay) return;
    rspq_wait();
    rspq_overlay_unregister(overlay);
    overlay = 0;
}

void lambent_next_frame(void) { ++current_frame; }

/* Whole lines of the cache, so that writing one block back never touches another. */
static void* allocate(const lambent_asset* asset, size_t size) {
    size = (size + 15) / 16 * 16;
    void* memory = memalign(16, size ? size : 16);
    assertf(memory, "No memory left for %s.\nCall lambent_next_frame in each frame,\nor export it smaller.",
            asset->name);
    return memset(memory, 0, size);
}

static int is_scene(const lambent_asset* asset) { return asset->scenery != NULL; }

static tex_format_t format_of(const lambent_asset* asset) { return asset->palette_entries == 16 ? FMT_CI4 : FMT_CI8; }

static int row_bytes(const lambent_asset* asset, const lambent_texture* texture) {
    return TEX_FORMAT_PIX2BYTES(format_of(asset), 1 << texture->width_log2);
}

/* Keeps only the indices: a sprite's own palette is of no use. */
static uint8_t* load_texels(const lambent_asset* asset, int index) {
    const lambent_texture* texture = &asset->textures[index];
    char path[96];
    snprintf(path, sizeof path, "rom:/%s/%03d.sprite", asset->name, index);
    sprite_t* sprite = sprite_load(path);
    const surface_t pixels = sprite_get_pixels(sprite);
    assertf(sprite_get_format(sprite) == format_of(asset) && pixels.width == 1 << texture->width_log2 &&
                pixels.height == 1 << texture->height_log2,
            "%s is not from this export.\nConvert it with lambent.mk.", path);
    const size_t size = row_bytes(asset, texture) << texture->height_log2;
    uint8_t* texels = memcpy(allocate(asset, size), pixels.buffer, size);
    data_cache_hit_writeback(texels, size);
    sprite_free(sprite);
    return texels;
}

lambent_paint* lambent_load_paint(const lambent_asset* asset, lambent_paint_settings settings) {
    assertf(overlay, "Call lambent_init first");
    lambent_paint* paint = allocate(asset, sizeof *paint);
    paint->asset = asset;
    paint->settings = settings;
    paint->texels = allocate(asset, asset->texture_count * sizeof(uint8_t*));
    for (uint32_t i = 0; i < asset->texture_count; ++i) paint->texels[i] = load_texels(asset, i);
    lambent_start(asset);
    return paint;
}

void lambent_free_paint(lambent_paint* paint) {
    rspq_wait();
    for (lambent_buffer *buffer = paint->buffers, *next; buffer; buffer = next) {
        next = buffer->next;
        for (uint32_t i = 0; buffer->blocks && i < paint->asset->part_count; ++i) {
            if (buffer->blocks[i]) rspq_block_free(buffer->blocks[i]);
        }
        free(buffer->blocks);
        free(buffer->frame.jobs);
        free(buffer->frame.posed_blocks);
        free(CachedAddr(buffer->frame.palettes));
        free(buffer->extra);
        free(buffer);
    }
    for (uint32_t i = 0; i < paint->asset->texture_count; ++i) free(paint->texels[i]);
    free(paint->texels);
    free(paint);
}

/* rdpq adds no syncs of its own for triangles that other microcode drew. */
static void sync_all(void) {
    rdpq_sync_pipe();
    rdpq_sync_tile();
    rdpq_sync_load();
}

static void set_mode(const lambent_paint* paint, bool has_holes) {
    const lambent_asset* asset = paint->asset;
    rdpq_mode_begin();
    if (!is_scene(asset)) {
        rdpq_mode_combiner(RDPQ_COMBINER_TEX);
    } else if (asset->is_classic) {
        rdpq_mode_combiner(RDPQ_COMBINER2((TEX0, 0, SHADE, 0), (TEX0, 0, TEX0, 0), (TEX1, 0, SHADE_ALPHA, COMBINED),
                                          (COMBINED, 0, TEX1, 0)));
    } else {
        rdpq_mode_combiner(RDPQ_COMBINER2((TEX1, TEX0, SHADE_ALPHA, TEX0), (TEX0, 0, TEX0, 0), (COMBINED, 0, SHADE, 0),
                                          (COMBINED, 0, TEX1, 0)));
    }
    if (is_scene(asset) || !paint->settings.keeps_fog) rdpq_mode_fog(0);
    rdpq_mode_persp(true);
    rdpq_mode_mipmap(MIPMAP_NONE, 0);
    rdpq_mode_tlut(TLUT_RGBA16);
    rdpq_mode_filter(FILTER_BILINEAR);
    rdpq_mode_alphacompare(has_holes ? 128 : 0);
    /* In two cycles, a console compares the alpha of the wrong pixel. With antialiasing, rdpq has alpha take away
     * coverage instead. None is left below an eighth, which the combiner's cube of a half is. */
    if (has_holes && is_scene(asset)) rdpq_mode_antialias(AA_STANDARD);
    rdpq_mode_end();
}

static void set_loading_tiles(void) {
    /* The RDP cannot load 4-bit texels, so indices load as if they were 16-bit colours. */
    rdpq_set_tile(TEXELS_TILE, FMT_RGBA16, 0, 0, NULL);
    rdpq_set_tile(FIRST_PALETTE_TILE, FMT_I4, PALETTE_MEMORY, 0, NULL);
    rdpq_set_tile(SECOND_PALETTE_TILE, FMT_I4, PALETTE_MEMORY + 16 * 8, 0, NULL);
}

/* A scene's second tile shows the same texels through the second palette. */
static void set_tiles(const lambent_asset* asset, const lambent_texture* texture) {
    rdpq_sync_tile();
    for (int tile = 0; tile < (is_scene(asset) ? 2 : 1); ++tile) {
        rdpq_tileparms_t settings = {.palette = tile};
        if (texture->repeats) {
            settings.s.mask = texture->width_log2;
            settings.t.mask = texture->height_log2;
            settings.s.mirror = texture->mirrored_s;
            settings.t.mirror = texture->mirrored_t;
            settings.s.shift = settings.t.shift = texture->level;
        }
        rdpq_set_tile(TILE0 + tile, format_of(asset), 0, row_bytes(asset, texture), &settings);
        rdpq_set_tile_size(TILE0 + tile, 0, 0, 1 << texture->width_log2, 1 << texture->height_log2);
    }
}

static void set_layout(lambent_buffer* buffer, const lambent_texture* layout) {
    if (buffer->loaded.layout && memcmp(buffer->loaded.layout, layout, sizeof *layout) == 0) return;
    rdpq_sync_pipe();
    if (!buffer->loaded.layout || buffer->loaded.layout->has_holes != layout->has_holes) {
        /* Each mode starts from the game's. */
        if (buffer->loaded.layout) rdpq_mode_pop();
        rdpq_mode_push();
        set_mode(buffer->paint, layout->has_holes);
    }
    set_tiles(buffer->paint->asset, buffer->loaded.layout = layout);
}

/* Loads what the part needs, and draws it. */
static void draw_step(lambent_buffer* buffer, const lambent_step* step) {
    const lambent_paint* paint = buffer->paint;
    contents* loaded = &buffer->loaded;
    const uint8_t* texels = paint->texels[step->texture];
    uint32_t words[6], count = 0; /* as rsp_lambent.S takes them */
    if (texels != loaded->texels) {
        const lambent_texture* layout = &paint->asset->textures[step->texture];
        set_layout(buffer, layout);
        const uint32_t row = row_bytes(paint->asset, layout), halfwords = row << layout->height_log2 >> 1;
        loaded->texels = texels;
        words[count++] = RDPQ_CMD_LOAD_BLOCK << 24 | PhysicalAddr(texels);
        words[count++] = TEXELS_TILE << 24 | (halfwords - 1) << 12 | 8 * 2048 / row;
    }
    for (int i = 0; i < 2; ++i) {
        if (step->palettes[i] == loaded->palettes[i]) continue;
        loaded->palettes[i] = step->palettes[i];
        words[count++] = RDPQ_CMD_LOAD_TLUT << 24 | PhysicalAddr(step->palettes[i]);
        const uint32_t tile = i == 0 ? FIRST_PALETTE_TILE : SECOND_PALETTE_TILE;
        words[count++] = tile << 24 | (paint->asset->palette_entries - 1) << 14;
    }
    /* A count of -1 sends the RDP's commands where tiny3d's go. Any other would make a block change buffers twice. */
    if (count == 2) rdpq_write(-1, overlay, 1, 0, words[0], words[1]);
    if (count == 4) rdpq_write(-1, overlay, 2, 0, words[0], words[1], words[2], words[3]);
    if (count == 6) rdpq_write(-1, overlay, 3, 0, words[0], words[1], words[2], words[3], words[4], words[5]);
    paint->settings.draw_part(paint->settings.user, step->part, step->colors);
}

/* With blocks, the CPU need not wait for room in the queue while the RSP shades. An object's textures are all alike. */
static void take_object_step(lambent_frame* frame, const lambent_step* step) {
    lambent_buffer* buffer = (lambent_buffer*)frame;
    rspq_block_t** block = &buffer->blocks[step->part];
    if (!*block) {
        buffer->loaded = (contents){.layout = buffer->loaded.layout};
        rspq_block_begin();
        draw_step(buffer, step);
        *block = rspq_block_end();
    }
    rspq_block_run(*block);
}

static void run_jobs(lambent_frame* frame, uint32_t count) {
    data_cache_hit_writeback(frame->jobs, count * sizeof(lambent_job));
    for (const lambent_job *job = frame->jobs, *end = job + count; job != end;) {
        const lambent_job* first = job;
        for (uint32_t blocks = 0; job != end && blocks < LAMBENT_JOB_BLOCKS;) blocks += job++->block_count;
        rspq_write(overlay, 0, PhysicalAddr(first), PhysicalAddr(job));
    }
}

static void take_scene_step(lambent_frame* frame, const lambent_step* step) {
    draw_step((lambent_buffer*)frame, step);
    /* The RSP draws this part while the CPU lights the next. */
    rspq_flush();
}

static lambent_buffer* make_buffer(lambent_paint* paint) {
    const lambent_asset* asset = paint->asset;
    /* The RSP writes palettes, so the cache must never hold them. */
    void* palettes = allocate(asset, 32 * asset->palette_blocks);
    data_cache_hit_writeback_invalidate(palettes, 32 * asset->palette_blocks);
    lambent_buffer* buffer = allocate(asset, sizeof *buffer);
    buffer->frame = (lambent_frame){.jobs = allocate(asset, (asset->most_jobs + 1) * sizeof(lambent_job)),
                                    .palettes = UncachedAddr(palettes),
                                    .keeps_baked_vertices = paint->settings.keeps_baked_vertices,
                                    .run_jobs = run_jobs,
                                    .take_step = is_scene(asset) ? take_scene_step : take_object_step};
    buffer->paint = paint;
    if (!is_scene(asset)) buffer->blocks = allocate(asset, asset->part_count * sizeof(rspq_block_t*));
    if (asset->skeleton) {
        const size_t size = asset->palette_blocks * sizeof(lambent_block);
        buffer->frame.posed_blocks = memcpy(allocate(asset, size), asset->blocks, size);
        data_cache_hit_writeback(buffer->frame.posed_blocks, size);
    }
    buffer->extra = allocate(asset, paint->settings.extra_bytes);
    return buffer;
}

lambent_buffer* lambent_take_buffer(lambent_paint* paint) {
    lambent_buffer** link = &paint->buffers;
    while (*link && current_frame - (*link)->last_frame < frames_kept) link = &(*link)->next;
    if (!*link) *link = make_buffer(paint);
    (*link)->last_frame = current_frame;
    return *link;
}

void* lambent_extra_of(const lambent_buffer* buffer) { return buffer->extra; }

void lambent_pose_picture(lambent_buffer* buffer, lambent_joints joints) {
    const lambent_asset* asset = buffer->paint->asset;
    asset->kind->pose(asset, joints, buffer->frame.posed_blocks);
    data_cache_hit_writeback(buffer->frame.posed_blocks, asset->palette_blocks * sizeof(lambent_block));
}

void lambent_paint_picture(lambent_buffer* buffer, const lambent_view* view, const lambent_lights* lights) {
    lambent_paint* paint = buffer->paint;
    sync_all();
    set_loading_tiles();
    buffer->loaded = (contents){0};
    set_layout(buffer, paint->asset->textures);
    lambent_light(paint->asset, view, lights, &buffer->frame);
    sync_all();
    rdpq_mode_pop();
    rspq_flush();
}
