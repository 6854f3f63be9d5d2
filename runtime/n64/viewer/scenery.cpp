#include "viewer/scenery.h"

#include <algorithm>
#include <utility>

#include "system/hardware.h"
#include "viewer/lights.h"

namespace console {
namespace {

Vector in_frame_of(const Group& group, Vector v) {
    return {dot(group.tangent, v), dot(group.bitangent, v), dot(group.normal, v)};
}

void set_grey_sun(lambent_lighting& lighting, float ambient, float strength, Vector direction) {
    lambent_set_sun(&lighting, ShadingVector({ambient, ambient, ambient}).values,
                    ShadingVector({strength, strength, strength}).values, ShadingVector(direction).values);
}

// The part of a lighting that the sun kernel reads, for each value of Coat::response.
struct alignas(8) ReliefLighting {
    char bytes[offsetof(lambent_lighting, eye)];
};
ReliefLighting relief_lightings[256];

void load_texels(CommandList& list, const Batch& batch, const Coat& coat, std::uint32_t level) {
    if (coat.mapping == Mapping::pages) {
        list.set_tile({TexelFormat::index4, 6, 5});
        list.load_texture(batch.texture, page_height);
        return;
    }
    const std::uint32_t size_log2 = tile_size_log2 - level;
    Address texels = batch.texture;
    for (std::uint32_t i = 0; i < level; ++i) texels += 1 << (2 * (tile_size_log2 - i) - 1);
    list.set_tile({TexelFormat::index4, size_log2, size_log2, true, coat.mirrored_s, coat.mirrored_t, level});
    list.load_texture(texels, 1 << size_log2);
}

}  // namespace

void start_scenery(const Scenery& scenery) {
    for (int response = 0; response < 256; ++response) {
        // Scaled so that a palette's mean is its albedo whichever way its group faces. The limit tames grazing light.
        const float mean = static_cast<float>(response) / 255;
        const float strength = lesser(scenery.sun_strength / (scenery.sky_strength + scenery.sun_strength * mean), 2);
        lambent_lighting lighting;
        set_grey_sun(lighting, 1 - strength * mean, strength, {0, 0, 1});
        __builtin_memcpy(&relief_lightings[response], &lighting, sizeof(ReliefLighting));
    }
}

SceneryFrame::SceneryFrame(const Header& header, const Camera& camera, bool classic, Address palettes)
    : header_(header),
      scenery_(*at<Scenery>(header.scenery)),
      camera_(camera),
      classic_(classic),
      palettes_(palettes),
      to_sun_(sun_direction(header.pose)) {
    const std::uint32_t lamp_count = classic ? 0 : header.lamp_count;
    for (std::uint32_t i = 0; i < lamp_count; ++i) {
        const Lamp& lamp = at<Lamp>(header.lamps)[i];
        lamps_[i] = {lamp, lamp_position(lamp, header.pose)};
    }
    auto* is_in_sight = at<std::uint32_t>(scenery_.group_marks);
    for (std::uint32_t i = 0; i < scenery_.group_count; ++i) is_in_sight[i] = 0;
    auto* plan = at<BatchPlan>(scenery_.plans);
    for (std::uint32_t index = 0; index < header.batch_count; ++index) {
        const Batch& batch = at<Batch>(header.batches)[index];
        if (!camera.may_see(batch)) continue;
        const BatchLight& baked = at<BatchLight>(scenery_.batch_lights)[index];
        const float depth = dot(batch.centre - camera.eye, camera.forward) - 0.5F * batch.radius;
        const int level = (depth > baked.level_distance ? 1 : 0) + (depth > 2 * baked.level_distance ? 1 : 0);
        *plan = {.batch = static_cast<std::uint16_t>(index),
                 .palette = static_cast<std::uint16_t>(baked.group),
                 .level = static_cast<std::uint8_t>(level)};
        for (std::uint32_t i = 0; i < lamp_count; ++i) {
            const Vector offset = lamps_[i].position - batch.centre;
            const float reach = lamps_[i].range + batch.radius;
            if (dot(offset, offset) < reach * reach && batch_faces(batch, lamps_[i].position)) plan->lamps |= 1 << i;
        }
        if (plan->lamps) follow_lamps(*plan, batch, baked.group);
        is_in_sight[baked.group] = 1;
        ++plan;
    }
    plans_ = {at<BatchPlan>(scenery_.plans), plan};
    for (std::uint32_t i = 0; i < lamp_palette_count_; ++i) lamp_palettes_[i].plan->palette = scenery_.group_count + i;
}

// The batches on which lamps pull hardest get palettes of their own.
void SceneryFrame::follow_lamps(BatchPlan& plan, const Batch& batch, std::uint32_t group_index) {
    const Group& group = at<Group>(scenery_.groups)[group_index];
    if (!coat_of(group).takes_lamps) plan.lamps = 0;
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

const Coat& SceneryFrame::coat_of(const Group& group) const { return at<Coat>(scenery_.coats)[group.coat]; }

// Each light pulls the relief its way by the square of its strength, so the strongest rules and none takes over with
// a jump.
Vector SceneryFrame::sun_pull(const Group& group) const {
    const float strength = greater(scenery_.sun_strength * dot(group.normal, to_sun_), 0.1F);
    return strength * strength * to_sun_;
}

Vector SceneryFrame::lamp_pull(const Batch& batch, const Group& group, unsigned lamps) const {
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

lambent_job* SceneryFrame::shade_relief(lambent_job* job, const Group& group, Vector to_light,
                                        std::uint32_t palette) const {
    const Coat& coat = coat_of(group);
    job->blocks = header_.blocks + coat.block * sizeof(lambent_block);
    job->palette = palettes_ + 32 * palette;
    job->block_count = 1;
    const auto cosine = static_cast<std::int32_t>(127 * dot(group.mean_normal, to_light) + 128);
    __builtin_memcpy(__builtin_assume_aligned(&job->lighting, 8),
                     &relief_lightings[at<std::uint8_t>(coat.response)[cosine]], sizeof(ReliefLighting));
    lambent_aim_sun(&job->lighting, ShadingVector(in_frame_of(group, to_light)).values);
    return job + 1;
}

// The original's direct term, on the CPU and on sRGB values: grey texture * sun colour * dot(N, sun).
void SceneryFrame::shade_classically(const Group& group, std::uint32_t block_index, std::uint32_t palette) const {
    const lambent_block& block = at<lambent_block>(header_.blocks)[block_index];
    const Vector to_sun = 1.F / 255 * in_frame_of(group, to_sun_);
    for (int i = 0; i < 16; ++i) {
        const auto normal = [&](int axis) {
            return static_cast<float>(static_cast<int>(block.normal[axis][i / 2] >> (i % 2 ? 0 : 16) & 0xFFFF) - 256);
        };
        const auto albedo = [&](int channel) { return static_cast<float>(block.albedo[channel][i]); };
        const float grey = greater(luminance({albedo(0), albedo(1), albedo(2)}) * scenery_.classic_scale - 1.5F, 0);
        const Vector color = grey * greater(dot({normal(0), normal(1), normal(2)}, to_sun), 0) * scenery_.classic_sun;
        const auto level = [](float value) { return static_cast<int>(lesser(value + 0.5F, 31)); };
        at<std::uint16_t>(palettes_)[16 * palette + i] =
            level(color.x) << 11 | level(color.y) << 6 | level(color.z) << 1 | block.opaque[i];
    }
}

void SceneryFrame::write_jobs(lambent_job* jobs) const {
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
            shade_classically(group, is_page ? i : coat_of(group).block, i);
        } else if (!is_page) {
            jobs = shade_relief(jobs, group, to_sun_, i);
        }
    }
    for (std::uint32_t i = 0; i < lamp_palette_count_; ++i) {
        jobs = shade_relief(jobs, *lamp_palettes_[i].group, lamp_palettes_[i].to_light, scenery_.group_count + i);
    }
    jobs->block_count = 0;
}

void SceneryFrame::draw_sky(CommandList& list) const {
    Camera camera = camera_;
    camera.eye = {};
    camera.nearest = 0.1F;
    list.set_mode(Mode::sky);
    list.set_tile({TexelFormat::color32, sky_size_log2, sky_size_log2});
    Rasterizer rasterizer(camera, list);
    for (const Batch& batch : std::span(at<Batch>(scenery_.sky_batches), scenery_.sky_batch_count)) {
        if (!camera.may_see(batch)) continue;
        list.load_texture(batch.texture, 1 << sky_size_log2);
        rasterizer.load(batch, at<Vertex>(batch.vertices), at<Triangle>(batch.triangles));
        rasterizer.draw();
    }
}

std::uint32_t SceneryFrame::draw(CommandList& list) const {
    draw_sky(list);
    list.set_mode(classic_ ? Mode::classic : Mode::relief, scenery_.has_holes);
    Rasterizer rasterizer(camera_, list, true);
    const VertexColors colors(scenery_, header_.pose, camera_.eye, lamps_);
    std::uint32_t bytes_read = (header_.batch_count + plans_.size()) * sizeof(Batch) + light_levels;
    // Batches are in order of texture and group, so with a pass for each level, each texture is loaded once.
    for (std::uint32_t level = 0; level < tile_levels; ++level) {
        Address texture = 0, sky_palette = 0, sun_palette = 0;
        for (const BatchPlan& plan : plans_) {
            if (plan.level != level) continue;
            const Batch& batch = at<Batch>(header_.batches)[plan.batch];
            const std::uint64_t wanted =
                rasterizer.load(batch, at<Vertex>(batch.vertices), at<Triangle>(batch.triangles));
            bytes_read += batch.triangle_count * sizeof(Triangle);
            if (!wanted) continue;
            bytes_read += sizeof(BatchLight) + batch.vertex_count * (sizeof(Vertex) + sizeof(VertexLight) + 2);

            const BatchLight& baked = at<BatchLight>(scenery_.batch_lights)[plan.batch];
            const Group& group = at<Group>(scenery_.groups)[baked.group];
            if (classic_) {
                colors.light_classically(batch, baked, wanted, rasterizer.corners());
            } else {
                colors.light(batch, baked, coat_of(group), plan.lamps, wanted, rasterizer.corners());
            }
            const auto changes = [](Address& loaded, Address next) { return std::exchange(loaded, next) != next; };
            if (changes(texture, batch.texture)) load_texels(list, batch, coat_of(group), level);
            if (changes(sky_palette, group.sky_palettes + (classic_ ? 32 : 0))) list.load_palette(sky_palette, 16);
            if (changes(sun_palette, palettes_ + 32 * plan.palette)) list.load_second_palette(sun_palette);
            rasterizer.draw();
        }
    }
    return bytes_read;
}

}  // namespace console
