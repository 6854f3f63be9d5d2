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
    size_t extra_bytes;
    uint8_t** texels; /* for each texture */
    lambent_step* steps;
    lambent_buffer* buffers;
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

lambent_paint* lambent_load_paint(const lambent_asset* asset, size_t extra_bytes) {
    assertf(overlay, "Call lambent_init first");
    lambent_paint* paint = allocate(asset, sizeof *paint);
    paint->asset = asset;
    paint->extra_bytes = extra_bytes;
    paint->steps = allocate(asset, asset->part_count * sizeof(lambent_step));
    paint->texels = allocate(asset, asset->texture_count * sizeof(uint8_t*));
    for (uint32_t i = 0; i < asset->texture_count; ++i) paint->texels[i] = load_texels(asset, i);
    lambent_start(asset);
    return paint;
}

void lambent_free_paint(lambent_paint* paint) {
    rspq_wait();
    for (lambent_buffer *buffer = paint->buffers, *next; buffer; buffer = next) {
        next = buffer->next;
        free(buffer->frame.jobs);
        free(CachedAddr(buffer->frame.palettes));
        free(buffer->extra);
        free(buffer);
    }
    for (uint32_t i = 0; i < paint->asset->texture_count; ++i) free(paint->texels[i]);
    free(paint->texels);
    free(paint->steps);
    free(paint);
}

static lambent_buffer* make_buffer(const lambent_paint* paint) {
    const lambent_asset* asset = paint->asset;
    lambent_buffer* buffer = allocate(asset, sizeof *buffer);
    buffer->extra = allocate(asset, paint->extra_bytes);
    buffer->frame.steps = paint->steps;
    buffer->frame.jobs = allocate(asset, (asset->most_jobs + 1) * sizeof(lambent_job));
    /* The RSP writes palettes, so the cache must never hold them. */
    void* palettes = allocate(asset, 32 * asset->palette_blocks);
    data_cache_hit_writeback_invalidate(palettes, 32 * asset->palette_blocks);
    buffer->frame.palettes = UncachedAddr(palettes);
    return buffer;
}

lambent_buffer* lambent_take_buffer(lambent_paint* paint) {
    lambent_buffer** link = &paint->buffers;
    while (*link && current_frame - (*link)->last_frame < frames_kept) link = &(*link)->next;
    if (!*link) *link = make_buffer(paint);
    (*link)->last_frame = current_frame;
    return *link;
}

void lambent_shade_buffer(lambent_paint* paint, lambent_buffer* buffer, const lambent_view* view,
                          const lambent_lights* lights) {
    lambent_frame* frame = &buffer->frame;
    lambent_plan(paint->asset, view, lights, frame);
    data_cache_hit_writeback(frame->jobs, frame->job_count * sizeof(lambent_job));
    const lambent_job* end = frame->jobs + frame->job_count;
    for (const lambent_job* job = frame->jobs; job != end;) {
        const lambent_job* first = job;
        for (uint32_t blocks = 0; job != end && blocks < LAMBENT_JOB_BLOCKS;) blocks += job++->block_count;
        rspq_write(overlay, 0, PhysicalAddr(first), PhysicalAddr(job));
    }
    rspq_flush();
}

void lambent_sync(void) {
    rdpq_sync_pipe();
    rdpq_sync_tile();
    rdpq_sync_load();
}

void lambent_set_mode(const lambent_paint* paint) {
    const lambent_asset* asset = paint->asset;
    lambent_sync();
    rdpq_mode_begin();
    if (!is_scene(asset)) {
        rdpq_mode_combiner(RDPQ_COMBINER_TEX);
    } else if (asset->is_classic) {
        rdpq_mode_combiner(RDPQ_COMBINER2((TEX0, 0, SHADE, 0), (0, 0, 0, TEX0), (TEX1, 0, SHADE_ALPHA, COMBINED),
                                          (0, 0, 0, COMBINED)));
    } else {
        rdpq_mode_combiner(RDPQ_COMBINER2((TEX1, TEX0, SHADE_ALPHA, TEX0), (0, 0, 0, TEX0), (COMBINED, 0, SHADE, 0),
                                          (0, 0, 0, COMBINED)));
    }
    /* Fog would take the vertices' alpha, which holds a scene's shadows. */
    if (is_scene(asset)) rdpq_mode_fog(0);
    rdpq_mode_mipmap(MIPMAP_NONE, 0);
    rdpq_mode_tlut(TLUT_RGBA16);
    rdpq_mode_filter(FILTER_BILINEAR);
    rdpq_mode_alphacompare(asset->has_holes ? 128 : 0);
    rdpq_mode_end();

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

void lambent_upload(const lambent_paint* paint, const lambent_step* step, const lambent_step* previous) {
    const lambent_asset* asset = paint->asset;
    if (previous) {
        if (step->texture == previous->texture && !memcmp(step->palettes, previous->palettes, sizeof step->palettes))
            return;
        rdpq_sync_load();
        rdpq_sync_pipe();
    }
    if (!previous || step->texture != previous->texture) {
        const lambent_texture* texture = &asset->textures[step->texture];
        if (!previous || memcmp(texture, &asset->textures[previous->texture], sizeof *texture) != 0) {
            set_tiles(asset, texture);
        }
        const int width = row_bytes(asset, texture) / 2, height = 1 << texture->height_log2;
        rdpq_set_texture_image_raw(0, PhysicalAddr(paint->texels[step->texture]), FMT_RGBA16, width, height);
        rdpq_load_block(TEXELS_TILE, 0, 0, width * height, 2 * width);
    }
    for (int i = 0; i < 2 && step->palettes[i]; ++i) {
        if (previous && step->palettes[i] == previous->palettes[i]) continue;
        rdpq_set_texture_image_raw(0, PhysicalAddr(step->palettes[i]), FMT_RGBA16, asset->palette_entries, 1);
        rdpq_load_tlut_raw(i == 0 ? FIRST_PALETTE_TILE : SECOND_PALETTE_TILE, 0, asset->palette_entries);
    }
}
