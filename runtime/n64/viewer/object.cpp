#include "viewer/object.h"

#include "relight/lights.h"

namespace console {

ObjectFrame::ObjectFrame(const Header& header, const Camera& camera, const Workspace& memory)
    : header_(header), camera_(camera), memory_(memory) {
    if (!header.skeleton) return;
    place_bones(*at<Skeleton>(header.skeleton), header.pose.moment);
    skinning_.emplace(*at<Skeleton>(header.skeleton));
}

void ObjectFrame::write_jobs(lambent_job* jobs) const {
    if (skinning_) {
        skinning_->move_entries({at<const lambent_block>(header_.blocks), header_.palette_blocks},
                                at<lambent_block>(memory_.blocks));
    }
    const lambent_lights lights = lights_at(header_.pose, header_.sun_color, header_.ambient,
                                            {at<const Lamp>(header_.lamps), header_.lamp_count});
    const float eye[] = {camera_.eye.x, camera_.eye.y, camera_.eye.z};
    for (const lambent_run& run : std::span(at<const lambent_run>(header_.runs), header_.run_count)) {
        lambent_job& job = *jobs++;
        job.blocks = memory_.blocks + run.first_block * sizeof(lambent_block);
        job.palette = memory_.palettes + 32 * run.first_block;
        job.block_count = run.block_count;
        lambent_light_run(&job.lighting, &run, eye, &lights);
    }
    jobs->block_count = 0;
}

void ObjectFrame::draw(Canvas canvas) const {
    CommandList& list = canvas.list;
    list.set_mode(Mode::pages);
    list.set_tile({header_.page_entries == 16 ? TexelFormat::index4 : TexelFormat::index8, 6, 5});
    BatchDrawer drawer(camera_, canvas);
    canvas.status.bytes_touched += header_.batch_count * sizeof(Batch);
    constexpr std::size_t moved_bytes = sizeof(lambent_block::normal) + sizeof(lambent_block::position);
    if (skinning_) canvas.status.bytes_touched += 2 * moved_bytes * header_.palette_blocks;
    Address loaded = 0;
    std::uint32_t vertices_passed = 0;
    for (const Batch& batch : std::span(at<const Batch>(header_.batches), header_.batch_count)) {
        vertices_passed += batch.vertex_count;
        if (!camera_.may_see(batch)) continue;
        Geometry geometry = geometry_of(batch);
        if (skinning_) {
            Vertex* moved = canvas.scratch.take<Vertex>(batch.vertex_count);
            if (!moved) continue;
            skinning_->move_vertices(geometry.vertices, vertices_passed - batch.vertex_count, moved);
            geometry.vertices = {moved, batch.vertex_count};
            canvas.status.bytes_touched += geometry.vertices.size_bytes();
        }
        if (batch.texture != loaded) {
            list.load_texture(loaded = batch.texture, page_height);
            list.load_palette(memory_.palettes + 32 * batch.palette, header_.page_entries);
        }
        drawer.draw(batch, geometry);
    }
}

}  // namespace console
