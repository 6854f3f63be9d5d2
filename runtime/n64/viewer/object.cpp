#include "viewer/object.h"

#include "relight/lights.h"
#include "system/hardware.h"

namespace console {

void write_object_jobs(const Header& header, const Camera& camera, Address palettes, lambent_job* jobs) {
    const lambent_lights lights =
        lights_at(header.pose, header.sun_color, header.ambient, {at<const Lamp>(header.lamps), header.lamp_count});
    const float eye[] = {camera.eye.x, camera.eye.y, camera.eye.z};
    for (const lambent_run& run : std::span(at<const lambent_run>(header.runs), header.run_count)) {
        lambent_job& job = *jobs++;
        job.blocks = header.blocks + run.first_block * sizeof(lambent_block);
        job.palette = palettes + 32 * run.first_block;
        job.block_count = run.block_count;
        lambent_light_run(&job.lighting, &run, eye, &lights);
    }
    jobs->block_count = 0;
}

void draw_object(const Header& header, const Camera& camera, Address palettes, Canvas canvas) {
    CommandList& list = canvas.list;
    list.set_mode(Mode::pages);
    list.set_tile({header.page_entries == 16 ? TexelFormat::index4 : TexelFormat::index8, 6, 5});
    BatchDrawer drawer(camera, canvas);
    canvas.status.bytes_touched += header.batch_count * sizeof(Batch);
    Address loaded = 0;
    for (const Batch& batch : std::span(at<const Batch>(header.batches), header.batch_count)) {
        if (!camera.may_see(batch)) continue;
        if (batch.texture != loaded) {
            list.load_texture(loaded = batch.texture, page_height);
            list.load_palette(palettes + 32 * batch.palette, header.page_entries);
        }
        drawer.draw(batch, geometry_of(batch));
    }
}

}  // namespace console
