// Lights a picture of a scene, with the viewer's own lighting.
#include "game/floor.h"
#include "lambent_frame.h"
#include "relight/lights.h"
#include "relight/scenery_light.h"

namespace console {
namespace {

static_assert(LAMBENT_PART_VERTICES == batch_vertices && LAMBENT_POSITION_UNIT == position_unit);

Vector to_vector(const float v[3]) { return {v[0], v[1], v[2]}; }

const Header& header_of(const lambent_asset* asset) { return *at<Header>(address_of(asset->scenery)); }

void start_scene(const lambent_asset* asset) { start_scenery(*at<Scenery>(header_of(asset).scenery)); }

std::uint32_t scene_vertices(const lambent_asset* asset, std::uint32_t part, const std::int16_t** values) {
    const Batch& batch = at<Batch>(header_of(asset).batches)[part];
    *values = at<std::int16_t>(batch.vertices);
    return batch.vertex_count;
}

void aim_sun(Pose& pose, const lambent_lights& lights) {
    const Vector sun = to_vector(lights.to_sun);
    pose.light_azimuth = __builtin_atan2f(sun.x, sun.z);
    pose.light_elevation = __builtin_atan2f(sun.y, length({sun.x, 0, sun.z}));
}

void light_at(const lambent_asset* asset, const float place[3], lambent_lights* lights) {
    const Header& header = header_of(asset);
    const std::optional<FloorPoint> floor = floor_below(header, to_vector(place));
    if (!floor) return;
    const BakedBatch batch = baked_batch(header, floor->batch);
    if (!batch.material.takes_lamps) return;  // an unlit floor knows nothing of the light
    Pose pose = header.pose;
    aim_sun(pose, *lights);
    const VertexColors colors(*at<Scenery>(header.scenery), pose, {}, nullptr, nullptr);
    Daylight sum;
    for (int k = 0; k < 3; ++k) {
        const Daylight corner = colors.daylight_at(batch, floor->corners[k]);
        sum = {sum.ambient + floor->weights[k] * corner.ambient, sum.sunshine + floor->weights[k] * corner.sunshine};
    }
    put_vector(lights->ambient, sum.ambient);
    put_vector(lights->sun_color, sum.sunshine * to_vector(lights->sun_color));
}

void take_steps(const lambent_asset& asset, const SceneryLight& light, const Header& header, lambent_frame& frame) {
    const VertexColors colors = light.vertex_colors();
    std::uint32_t rgba[batch_vertices];
    // Parts are in order of texture and group, so with a pass for each level, each texture is loaded once.
    for (std::uint32_t level = 0; level < tile_levels; ++level) {
        for (const BatchPlan& plan : light.plans()) {
            if (plan.level != level) continue;
            const Batch& batch = at<Batch>(header.batches)[plan.batch];
            const bool is_relit = !frame.keeps_baked_vertices;
            if (is_relit) light.color(colors, plan, rgba);
            const std::uint32_t texture = asset.parts[plan.batch].texture;
            const lambent_step step{
                plan.batch,
                texture + (asset.textures[texture].repeats ? level : 0),
                {at<std::uint16_t>(light.first_palette(plan)), at<std::uint16_t>(light.second_palette(plan))},
                is_relit ? rgba : nullptr,
                is_relit ? ~std::uint64_t{0} >> (64 - batch.vertex_count) : 0};
            frame.take_step(&frame, &step);
        }
    }
}

void light_scene(const lambent_asset* asset, const lambent_view* view, const lambent_lights* lights,
                 lambent_frame* frame) {
    Header header = header_of(asset);
    Scenery scenery = *at<Scenery>(header.scenery);
    Lamp lamps[LAMBENT_MAX_LAMPS];
    header.scenery = address_of(&scenery);
    header.lamps = address_of(lamps);
    header.lamp_count = frame->keeps_baked_vertices ? 0 : lights->lamp_count;
    for (std::uint32_t i = 0; i < header.lamp_count; ++i) {
        const lambent_lamp& lamp = lights->lamps[i];
        lamps[i] = {to_vector(lamp.position), 0, 0, to_vector(lamp.color), lamp.range};
    }
    aim_sun(header.pose, *lights);
    scenery.sun = to_vector(lights->sun_color);

    // Levels of tile were chosen for the viewer's lens.
    const float zoom_out = view->focal_length > 0 ? header.focal_length / view->focal_length : 0;
    SceneryLight light(header, to_vector(view->eye), zoom_out * to_vector(view->forward), scenery.starts_classic,
                       address_of(frame->palettes));
    for (std::uint32_t i = 0; i < header.batch_count; ++i) {
        if (lambent_may_see(view, &asset->parts[i])) light.plan(i);
    }
    light.write_jobs(frame->jobs);
    std::uint32_t job_count = 0;
    while (frame->jobs[job_count].block_count) ++job_count;
    frame->run_jobs(frame, job_count);
    take_steps(*asset, light, header, *frame);
}

}  // namespace
}  // namespace console

const lambent_kind lambent_scene_kind = {console::start_scene, console::light_scene, console::scene_vertices, 1,
                                         console::light_at};
