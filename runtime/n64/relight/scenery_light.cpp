#include "relight/scenery_light.h"

#include <algorithm>

#include "relight/lights.h"

namespace console {
namespace {

Vector in_frame_of(const Group& group, Vector v) {
    return {dot(group.tangent, v), dot(group.bitangent, v), dot(group.normal, v)};
}

void set_grey_sun(lambent_lighting& lighting, float ambient, float strength, Vector direction) {
    lambent_set_sun(&lighting, ShadingVector({ambient, ambient, ambient}).values,
                    ShadingVector({strength, strength, strength}).values, ShadingVector(direction).values);
}

}  // namespace

void start_scenery(const Scenery& scenery) {
    for (int response = 0; response < 256; ++response) {
        // Scaled so that a palette's mean is its albedo whichever way its group faces. The limit tames grazing light.
        const float mean = static_cast<float>(response) / 255;
        const float strength = lesser(scenery.sun_strength / (scenery.sky_strength + scenery.sun_strength * mean), 2);
        lambent_lighting lighting;
        set_grey_sun(lighting, 1 - strength * mean, strength, {0, 0, 1});
        __builtin_memcpy(at<ReliefLighting>(scenery.relief_lightings) + response, &lighting, sizeof(ReliefLighting));
    }
}

SceneryLight::SceneryLight(const Header& header, Vector eye, Vector forward, bool classic, Address palettes)
    : header_(header),
      scenery_(*at<Scenery>(header.scenery)),
      eye_(eye),
      forward_(forward),
      classic_(classic),
      palettes_(palettes),
      to_sun_(sun_direction(header.pose)),
      lamp_count_(classic ? 0 : header.lamp_count) {
    for (std::uint32_t i = 0; i < lamp_count_; ++i) {
        const Lamp& lamp = at<Lamp>(header.lamps)[i];
        lamps_[i] = {lamp, lamp_position(lamp, header.pose)};
    }
    auto* is_in_sight = at<std::uint32_t>(scenery_.group_marks);
    for (std::uint32_t i = 0; i < scenery_.group_count; ++i) is_in_sight[i] = 0;
}

void SceneryLight::plan(std::uint32_t index) {
    const Batch& batch = at<Batch>(header_.batches)[index];
    const BatchLight& baked = at<BatchLight>(scenery_.batch_lights)[index];
    const float depth = dot(batch.centre - eye_, forward_) - 0.5F * batch.radius;
    const int level = (depth > baked.level_distance ? 1 : 0) + (depth > 2 * baked.level_distance ? 1 : 0);
    BatchPlan& plan = at<BatchPlan>(scenery_.plans)[plan_count_++];
    plan = {.batch = static_cast<std::uint16_t>(index),
            .palette = static_cast<std::uint16_t>(baked.group),
            .level = static_cast<std::uint8_t>(level)};
    for (std::uint32_t i = 0; i < lamp_count_; ++i) {
        const Vector offset = lamps_[i].position - batch.centre;
        const float reach = lamps_[i].range + batch.radius;
        if (dot(offset, offset) < reach * reach && batch_faces(batch, lamps_[i].position)) plan.lamps |= 1 << i;
    }
    if (plan.lamps) follow_lamps(plan, batch, baked.group);
    at<std::uint32_t>(scenery_.group_marks)[baked.group] = 1;
}

// The batches on which lamps pull hardest get palettes of their own.
void SceneryLight::follow_lamps(BatchPlan& plan, const Batch& batch, std::uint32_t group_index) {
    const Group& group = at<Group>(scenery_.groups)[group_index];
    if (!material_of(group).takes_lamps) plan.lamps = 0;
    if (group_index < scenery_.page_blocks) return;
    const Vector pull = lamp_pull(batch, group, plan.lamps), sun = sun_pull(group);
    const float claim = dot(pull, pull) / dot(sun, sun);
    constexpr float least_claim = 0.04F;
    if (claim < least_claim) return;
    LampPalette* slot = lamp_palettes_ + lamp_palette_count_;
    if (lamp_palette_count_ < most_lamp_palettes) {
        ++lamp_palette_count_;
    } else {
        slot = std::ranges::min_element(lamp_palettes_, {}, &LampPalette::claim);
        if (slot->claim >= claim) return;
    }
    *slot = {&plan, &group, 1 / (length(pull + sun) + 1e-8F) * (pull + sun), claim};
}

const Material& SceneryLight::material_of(const Group& group) const {
    return at<Material>(scenery_.materials)[group.material];
}

// Each light pulls the relief its way by the square of its strength, so the strongest rules and none takes over with
// a jump.
Vector SceneryLight::sun_pull(const Group& group) const {
    const float strength = greater(scenery_.sun_strength * dot(group.normal, to_sun_), 0.1F);
    return strength * strength * to_sun_;
}

Vector SceneryLight::lamp_pull(const Batch& batch, const Group& group, unsigned lamps) const {
    Vector pull;
    for (const PlacedLamp* lamp = lamps_; lamps; lamps >>= 1, ++lamp) {
        if (!(lamps & 1)) continue;
        const Vector offset = lamp->position - batch.centre;
        const float squared = dot(offset, offset), strength = luminance(lamp->color) * lamp->share_at(squared);
        if (strength > 0 && dot(offset, group.normal) > 0)
            pull = pull + strength * strength / __builtin_sqrtf(squared + 1e-8F) * offset;
    }
    return pull;
}

lambent_job* SceneryLight::shade_relief(lambent_job* job, const Group& group, Vector to_light,
                                        std::uint32_t palette) const {
    const Material& material = material_of(group);
    job->blocks = header_.blocks + material.block * sizeof(lambent_block);
    job->palette = palettes_ + 32 * palette;
    job->block_count = 1;
    const auto cosine = static_cast<std::int32_t>(127 * dot(group.mean_normal, to_light) + 128);
    __builtin_memcpy(__builtin_assume_aligned(&job->lighting, 8),
                     at<ReliefLighting>(scenery_.relief_lightings) + at<std::uint8_t>(material.response)[cosine],
                     sizeof(ReliefLighting));
    lambent_aim_sun(&job->lighting, ShadingVector(in_frame_of(group, to_light)).values);
    lambent_set_shadows(&job->lighting, 0);
    return job + 1;
}

// The original's direct term, on the CPU and on sRGB values: grey texture * sun colour * dot(N, sun).
void SceneryLight::shade_classically(const Group& group, std::uint32_t block_index, std::uint32_t palette) const {
    const lambent_block& block = at<lambent_block>(header_.blocks)[block_index];
    const Vector to_sun = 1.F / 255 * in_frame_of(group, to_sun_);
    for (int i = 0; i < 16; ++i) {
        const auto normal = [&](int axis) {
            return static_cast<float>(static_cast<int>(block.normal[axis][i / 2] >> (i % 2 ? 0 : 16) & 0xFFFF) - 256);
        };
        const float grey = static_cast<float>(at<std::uint16_t>(group.sky_palettes)[32 + i]) * (1.F / 256);
        const Vector color = grey * greater(dot({normal(0), normal(1), normal(2)}, to_sun), 0) * scenery_.classic_sun;
        const auto level = [](float value) { return static_cast<int>(lesser(value + 0.5F, 31)); };
        at<std::uint16_t>(palettes_)[16 * palette + i] =
            level(color.x) << 11 | level(color.y) << 6 | level(color.z) << 1 | block.opaque[i];
    }
}

void SceneryLight::write_jobs(lambent_job* jobs) {
    if (scenery_.page_blocks && !classic_) {
        jobs->blocks = header_.blocks;
        jobs->palette = palettes_;
        jobs->block_count = scenery_.page_blocks;
        const float scale = 1 / page_light(scenery_);
        set_grey_sun(jobs++->lighting, scale * scenery_.sky_strength, scale * scenery_.sun_strength, to_sun_);
    }
    for (std::uint32_t i = 0; i < scenery_.group_count; ++i) {
        if (!at<std::uint32_t>(scenery_.group_marks)[i]) continue;
        const Group& group = at<Group>(scenery_.groups)[i];
        const bool is_page = i < scenery_.page_blocks;
        if (classic_) {
            shade_classically(group, is_page ? i : material_of(group).block, i);
        } else if (!is_page) {
            jobs = shade_relief(jobs, group, to_sun_, i);
        }
    }
    for (std::uint32_t i = 0; i < lamp_palette_count_; ++i) {
        lamp_palettes_[i].plan->palette = scenery_.group_count + i;
        jobs = shade_relief(jobs, *lamp_palettes_[i].group, lamp_palettes_[i].to_light, scenery_.group_count + i);
    }
    jobs->block_count = 0;
}

void SceneryLight::color(const VertexColors& colors, const BatchPlan& plan, std::uint32_t* rgba) const {
    const BakedBatch tables = baked_batch(header_, plan.batch);
    if (classic_) return colors.light_classically(tables, rgba);
    colors.light(tables, plan.lamps, rgba);
}

}  // namespace console
