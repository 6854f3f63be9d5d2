#include "viewer/object.h"

#include "system/hardware.h"
#include "relight/lights.h"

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
    list.set_tile({header.page_entries == 16 ? TexelFormat::index4 : TexelFormat::index8, 6, 5});
    Rasterizer rasterizer(camera, list);
    std::uint32_t bytes_read = header.batch_count * sizeof(Batch);
    Address loaded = 0;
    for (const Batch& batch : std::span(at<const Batch>(header.batches), header.batch_count)) {
        if (!camera.may_see(batch)) continue;
        bytes_read += batch.triangle_count * sizeof(Triangle);
        if (!rasterizer.load(batch, at<const Vertex>(batch.vertices), at<const Triangle>(batch.triangles))) continue;
        bytes_read += batch.vertex_count * sizeof(Vertex);
        if (batch.texture != loaded) {
            list.load_texture(loaded = batch.texture, page_height);
            list.load_palette(palettes + 32 * batch.palette, header.page_entries);
        }
        rasterizer.draw();
    }
    return bytes_read;
}

}  // namespace console
