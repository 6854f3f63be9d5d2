#include "viewer/object.h"

#include "system/hardware.h"
#include "viewer/lights.h"

namespace console {

void write_object_jobs(const Header& header, const Camera& camera, Address palettes, lambent_job* jobs) {
    const ShadingVector sun(sun_direction(header.pose));
    for (const Run& run : std::span(at<const Run>(header.runs), header.run_count)) {
        lambent_job& job = *jobs++;
        job.blocks = header.blocks + run.first_block * sizeof(lambent_block);
        job.palette = palettes + 32 * run.first_block;
        job.block_count = run.block_count;
        lambent_set_sun(&job.lighting, ShadingVector(run.ambient).values, ShadingVector(run.light).values, sun.values);
        if (run.highlight > 0) {
            lambent_set_highlight(&job.lighting, ShadingVector(camera.eye).values, shading_number(run.highlight),
                                  shading_number(run.tightness));
        }
        for (const Lamp& lamp : std::span(at<const Lamp>(header.lamps), run.takes_lamps ? header.lamp_count : 0)) {
            lambent_add_lamp(&job.lighting, ShadingVector(lamp_position(lamp, header.pose)).values,
                             shading_number(lamp.range), ShadingVector(lamp.color).values);
        }
    }
    jobs->block_count = 0;
}

std::uint32_t draw_object(const Header& header, const Camera& camera, Address palettes, CommandList& list) {
    list.set_mode(Mode::pages);
    list.set_tile({header.index_bits == 4 ? TexelFormat::index4 : TexelFormat::index8, 6, 5});
    Rasterizer rasterizer(camera, list);
    std::uint32_t vertices = 0;
    Address loaded = 0;
    for (const Batch& batch : std::span(at<const Batch>(header.batches), header.batch_count)) {
        if (!camera.may_see(batch)) continue;
        rasterizer.load({at<const Vertex>(batch.vertices), batch.vertex_count});
        vertices += batch.vertex_count;
        const Triangle* last = at<const Triangle>(batch.triangles) + batch.triangle_count;
        const Triangle* first = rasterizer.first_visible(at<const Triangle>(batch.triangles), last);
        if (first == last) continue;
        if (batch.texture != loaded) {
            list.load_texture(loaded = batch.texture, page_height);
            list.load_palette(palettes + 32 * batch.palette, 1 << header.index_bits);
        }
        rasterizer.draw(first, last);
    }
    return vertices;
}

}  // namespace console
