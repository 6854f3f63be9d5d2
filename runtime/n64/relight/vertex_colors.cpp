#include "relight/vertex_colors.h"

#include <algorithm>

#include "relight/lights.h"

namespace console {
namespace {

std::int32_t whole(float value) { return static_cast<std::int32_t>(value); }

// A colour that is ready to be multiplied by a share in 256ths.
std::uint64_t light_lanes(Vector color, float most) {
    const auto channel = [most](float value) { return whole(light_unit * limited(value, 0, most)); };
    return lanes(channel(color.x), channel(color.y), channel(color.z));
}

// The dot product, to within 1, if the second vector has its lanes in reverse.
std::int32_t lane_dot(std::uint64_t vector, std::uint64_t reversed) {
    return static_cast<std::int32_t>(static_cast<std::int64_t>(vector * reversed << 1) >> (2 * lane_bits + 1));
}

std::int32_t normal_dot(VertexLight vertex, std::uint64_t reversed) {
    return lane_dot((vertex & lanes(255, 255, 255)) - lanes(128, 128, 128), reversed);
}

std::uint32_t channel_of(std::uint64_t light, int channel) {
    return static_cast<std::uint32_t>(light >> (channel * lane_bits + 8)) & ((1 << (lane_bits - 8)) - 1);
}

std::uint64_t scaled_and_capped(std::uint64_t light, std::uint32_t in_256ths) {
    const auto channel = [&](int c) {
        return std::min<std::uint32_t>(channel_of(light, c) * in_256ths >> 8, light_levels - 1) << 8;
    };
    return lanes(channel(0), channel(1), channel(2));
}

std::uint32_t packed(std::uint32_t red, std::uint32_t green, std::uint32_t blue, std::uint32_t alpha) {
    return red << 24 | green << 16 | blue << 8 | alpha;
}

// Sunshine is baked as it looks on the screen. This bends it back to linear light.
std::int32_t visibility(std::int32_t sunshine) { return sunshine * (257 + sunshine) >> 9; }

}  // namespace

PlacedLamp::PlacedLamp(const Lamp& lamp, Vector where)
    : position(where),
      color(lamp.color),
      range(limited(lamp.range, 1.F / 256, 16)),
      by_squared_range(1 / (range * range)),
      x(whole(position_unit * where.x)),
      y(whole(position_unit * where.y)),
      z(whole(position_unit * where.z)),
      reach(whole(position_unit * range)),
      zoom((256 << 16) / reach),
      light(light_lanes(color, brightest_lamp)),
      strength(whole(light_unit * limited(luminance(color), 0, brightest_lamp))) {}

VertexColors::VertexColors(const Scenery& scenery, const Pose& pose, Vector eye, const PlacedLamp* lamps,
                           const std::uint16_t* lamp_falloff)
    : falloff_(lamp_falloff),
      scenery_(scenery),
      lamps_(lamps),
      eye_(eye),
      to_sun_(sun_direction(pose)),
      sun_light_(light_lanes(scenery.sun, brightest_sun)) {
    const float turns = 1 + wrapped(pose.light_azimuth - scenery.first_sun_azimuth) / (2 * pi);
    const std::int32_t step = whole(256 * sun_steps * turns + 0.5F);
    steps_[0] = (step >> 8) % sun_steps;
    steps_[1] = (steps_[0] + 1) % sun_steps;
    second_share_ = step & 255;
}

VertexColors::Sunshine VertexColors::sunshine_of(const BakedBatch& batch) const {
    const std::uint8_t* all = batch.sunshine;
    return {all + steps_[0] * batch.vertex_count, all + steps_[1] * batch.vertex_count, second_share_};
}

std::span<VertexColors::Arriving> VertexColors::daylight(const BakedBatch& batch, Arriving* room) const {
    const std::uint8_t* response = batch.response + 128;
    const VertexLight* vertices = batch.lights;
    const Sunshine sunshine = sunshine_of(batch);
    const std::uint64_t to_sun = lanes(whole(255 * to_sun_.z), whole(255 * to_sun_.y), whole(255 * to_sun_.x)),
                        sun = sun_light_;
    Arriving* next = room;
    for (std::uint32_t i = 0; i < batch.vertex_count; ++i) {
        const std::int32_t shown = sunshine.at(i);
        const std::uint32_t direct =
            shown ? visibility(shown) * response[normal_dot(vertices[i], to_sun) >> 8] >> 8 : 0;
        *next++ = {vertices[i] + direct * sun, static_cast<std::uint16_t>(direct), static_cast<std::uint16_t>(shown),
                   i};
    }
    return {room, next};
}

Daylight VertexColors::daylight_at(const BakedBatch& batch, std::uint32_t vertex) const {
    const auto ambient = [&](int c) { return static_cast<float>(channel_of(batch.lights[vertex], c)) / light_unit; };
    return {{ambient(0), ambient(1), ambient(2)}, static_cast<float>(visibility(sunshine_of(batch).at(vertex))) / 255};
}

void VertexColors::add_highlight(std::span<Arriving> all, const BakedBatch& batch) const {
    const Vector sun = scenery_.sun;
    const std::uint64_t color = light_lanes(
        {batch.material.highlight.x * sun.x, batch.material.highlight.y * sun.y, batch.material.highlight.z * sun.z},
        brightest_highlight);
    for (Arriving& arriving : all) {
        if (!arriving.direct) continue;
        const Vertex& place = batch.places[arriving.vertex];
        const Vector to_eye = position_unit * eye_ - Vector{static_cast<float>(place.x), static_cast<float>(place.y),
                                                            static_cast<float>(place.z)};
        Vector half = to_eye + length(to_eye) * to_sun_;
        half = 4096 / (length(half) + 1) * half;
        const std::int32_t cosine =
            normal_dot(batch.lights[arriving.vertex], lanes(whole(half.z), whole(half.y), whole(half.x)));
        const std::int32_t gap = std::max((127 * 4096 - cosine) >> 10, 0);
        if (gap < 256) arriving.light += (batch.response[256 + gap] * visibility(arriving.relief) >> 8) * color;
    }
}

void VertexColors::add_lamp(std::span<Arriving> all, const BakedBatch& batch, const PlacedLamp& placed,
                            bool relief_follows) const {
    const PlacedLamp lamp = placed;
    const Vertex* places = batch.places;
    const VertexLight* vertices = batch.lights;
    const std::uint16_t* falloff = falloff_;
    const std::uint32_t pull =
        relief_follows ? whole(0.5F * static_cast<float>(lamp.strength) / scenery_.sky_strength) : 0;
    const auto is_near = [&](std::int32_t offset) {
        return static_cast<std::uint32_t>(offset + lamp.reach) < 2U * lamp.reach;
    };
    for (Arriving& arriving : all) {
        const Vertex& place = places[arriving.vertex];
        if (!is_near(lamp.x - place.x) || !is_near(lamp.z - place.z) || !is_near(lamp.y - place.y)) continue;
        const auto zoomed = [&](std::int32_t offset) { return offset * lamp.zoom >> 16; };
        const std::int32_t x = zoomed(lamp.x - place.x), y = zoomed(lamp.y - place.y), z = zoomed(lamp.z - place.z);
        const std::uint64_t reversed = lanes(z, y, x);
        const std::uint32_t squared = lane_dot(lanes(x, y, z), reversed) + 1;
        if (squared >= 65536) continue;
        const std::int32_t facing = normal_dot(vertices[arriving.vertex], reversed);
        if (facing <= 0) continue;
        const std::uint32_t share =
            std::min(static_cast<std::uint32_t>(facing) * falloff[squared / (65536 / falloff_steps)] >> 18, 256U);
        arriving.light += share * lamp.light;
        arriving.relief += std::min(share * pull >> 8, 255U);
    }
}

// A page's sunlit palette shows the sun's cosine already, in grey.
void VertexColors::allow_for_pages(std::span<Arriving> all) const {
    for (Arriving& arriving : all) {
        const float direct = scenery_.sun_strength * static_cast<float>(arriving.direct) * (1.F / 255);
        arriving.light =
            scaled_and_capped(arriving.light, whole(256 * page_light(scenery_) / (scenery_.sky_strength + direct)));
    }
}

void VertexColors::light(const BakedBatch& batch, unsigned lamps, std::uint32_t* rgba) const {
    Arriving room[batch_vertices];
    const std::span<Arriving> all = daylight(batch, room);
    if (batch.material.highlight.y > 0) add_highlight(all, batch);
    for (const PlacedLamp* lamp = lamps_; lamps; lamps >>= 1, ++lamp) {
        if (lamps & 1) add_lamp(all, batch, *lamp, batch.material.mapping == Mapping::tiles);
    }
    if (batch.material.mapping == Mapping::pages) allow_for_pages(all);

    const std::uint8_t* shades = batch.shades;
    constexpr std::uint64_t too_bright = lanes(1, 1, 1) * ((1 << lane_bits) - (light_levels << 8));
    for (const Arriving& arriving : all) {
        const std::uint64_t light =
            arriving.light & too_bright ? scaled_and_capped(arriving.light, 256) : arriving.light;
        const auto shade = [&](int c) { return shades[c * light_levels + channel_of(light, c)]; };
        rgba[arriving.vertex] = packed(shade(0), shade(1), shade(2), std::min<std::uint32_t>(arriving.relief, 255));
    }
    if (!batch.tints) return;
    for (const Arriving& arriving : all) {
        const std::uint32_t tint = batch.tints[arriving.vertex];
        std::uint32_t& color = rgba[arriving.vertex];
        const auto tinted = [&](int shift) { return (color >> shift & 255) * ((tint >> shift & 255) + 1) >> 8; };
        color = packed(tinted(24), tinted(16), tinted(8), color & 255);
    }
}

void VertexColors::light_classically(const BakedBatch& batch, std::uint32_t* rgba) const {
    const Sunshine sunshine = sunshine_of(batch);
    for (std::uint32_t i = 0; i < batch.vertex_count; ++i) {
        rgba[i] = batch.classic_colors[i] | sunshine.at(i);
    }
}

}  // namespace console
