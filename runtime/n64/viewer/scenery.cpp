#include "viewer/scenery.h"

#include <utility>

namespace console {
namespace {

void load_texels(CommandList& list, const Batch& batch, const Material& material, std::uint32_t level) {
    if (material.mapping == Mapping::pages) {
        list.set_tile({TexelFormat::index4, 6, 5});
        list.load_texture(batch.texture, page_height);
        return;
    }
    const std::uint32_t size_log2 = tile_size_log2 - level;
    Address texels = batch.texture;
    for (std::uint32_t i = 0; i < level; ++i) texels += 1 << (2 * (tile_size_log2 - i) - 1);
    list.set_tile({TexelFormat::index4, size_log2, size_log2, true, material.mirrored_s, material.mirrored_t, level});
    list.load_texture(texels, 1 << size_log2);
}

}  // namespace

SceneryFrame::SceneryFrame(const Header& header, const Camera& camera, bool classic, Address palettes)
    : header_(header),
      scenery_(*at<Scenery>(header.scenery)),
      camera_(camera),
      classic_(classic),
      light_(header, camera.eye, camera.forward, classic, palettes) {
    for (std::uint32_t index = 0; index < header.batch_count; ++index) {
        if (camera.may_see(at<Batch>(header.batches)[index])) light_.plan(index);
    }
}

void SceneryFrame::draw_sky(Canvas canvas) const {
    CommandList& list = canvas.list;
    Camera camera = camera_;
    camera.eye = {};
    camera.nearest = 0.1F;
    list.set_mode(Mode::sky);
    list.set_tile({TexelFormat::color32, sky_size_log2, sky_size_log2});
    BatchDrawer drawer(camera, canvas);
    for (const Batch& batch : std::span(at<Batch>(scenery_.sky_batches), scenery_.sky_batch_count)) {
        if (!camera.may_see(batch)) continue;
        list.load_texture(batch.texture, 1 << sky_size_log2);
        drawer.draw(batch, geometry_of(batch));
    }
}

void SceneryFrame::draw(Canvas canvas) const {
    draw_sky(canvas);
    CommandList& list = canvas.list;
    BatchDrawer drawer(camera_, canvas);
    const VertexColors colors = light_.vertex_colors();
    std::uint32_t& bytes_read = canvas.status.bytes_touched;
    bytes_read += (header_.batch_count + light_.plans().size()) * (sizeof(Batch) + sizeof(BatchLight));
    // Batches are in order of texture and group, so with a pass for each level, each texture is loaded once.
    for (std::uint32_t level = 0; level < tile_levels; ++level) {
        Address texture = 0, shades = 0, sky_palette = 0, sun_palette = 0;
        for (const BatchPlan& plan : light_.plans()) {
            if (plan.level != level) continue;
            const Batch& batch = at<Batch>(header_.batches)[plan.batch];
            auto* rgba = canvas.scratch.take<std::uint32_t>(batch.vertex_count);
            if (!rgba) continue;
            light_.color(colors, plan, rgba);
            bytes_read += batch.vertex_count * (sizeof(VertexLight) + 2 + (plan.lamps ? sizeof(Vertex) : 0));

            const Material& material = light_.material_of(light_.group_of(plan));
            const auto changes = [](Address& loaded, Address next) { return std::exchange(loaded, next) != next; };
            if (changes(texture, batch.texture)) load_texels(list, batch, material, level);
            if (changes(shades, material.shades)) {
                list.set_mode(classic_ ? Mode::classic : Mode::relief, material.has_holes);
                bytes_read += 256 + 3 * 2 * static_cast<int>(light_unit);  // its response, and shades for light up to 2
            }
            if (changes(sky_palette, light_.first_palette(plan))) list.load_palette(sky_palette, 16);
            if (changes(sun_palette, light_.second_palette(plan))) list.load_second_palette(sun_palette);
            drawer.draw(batch, geometry_of(batch, rgba));
        }
    }
}

}  // namespace console
