#include "relight/vertex_colors.h"

#include <algorithm>

#include "viewer/lights.h"

namespace console {
namespace {

std::int32_t whole(float value) { return static_cast<std::int32_t>(value); }

std::int32_t ambient_light(std::int32_t stored) { return stored * stored >> 6; }

// Sunshine is baked as it looks on the screen. This bends it back to linear light.
std::int32_t visibility(std::int32_t sunshine) { return sunshine * (257 + sunshine) >> 9; }

}  // namespace

PlacedLamp::PlacedLamp(const Lamp& lamp, Vector where)
    : position(where), color(lamp.color), range(lamp.range), by_squared_range(1 / (range * range)) {
    low_x = whole(position_unit * (where.x - range));
    low_y = whole(position_unit * (where.y - range));
    low_z = whole(position_unit * (where.z - range));
    side = whole(position_unit * 2 * range);
}

VertexColors::VertexColors(const Scenery& scenery, const Pose& pose, Vector eye, const PlacedLamp* lamps,
                           std::uintptr_t origin)
    : origin_(origin),
      scenery_(scenery),
      lamps_(lamps),
      eye_(eye),
      to_sun_(sun_direction(pose)),
      sun_{whole(255 * to_sun_.x),
           whole(255 * to_sun_.y),
           whole(255 * to_sun_.z),
           whole(light_unit * scenery.sun.x),
           whole(light_unit * scenery.sun.y),
           whole(light_unit * scenery.sun.z)} {
    const float turns = 1 + wrapped(pose.light_azimuth - scenery.first_sun_azimuth) / (2 * pi);
    const std::int32_t step = whole(256 * sun_steps * turns + 0.5F);
    steps_[0] = (step >> 8) % sun_steps;
    steps_[1] = (steps_[0] + 1) % sun_steps;
    second_share_ = step & 255;
}

VertexColors::Sunshine VertexColors::sunshine_of(const Batch& batch, const BatchLight& baked) const {
    const std::uint8_t* all = at<std::uint8_t>(baked.sunshine);
    return {all + steps_[0] * batch.vertex_count, all + steps_[1] * batch.vertex_count, second_share_};
}

[[gnu::always_inline]] inline unsigned VertexColors::lamps_near(const Vertex& vertex, unsigned lamps) const {
#pragma GCC unroll 4
    for (int i = 0; i < LAMBENT_MAX_LAMPS; ++i) {
        if (lamps >> i & 1 && !lamps_[i].may_reach(vertex)) lamps ^= 1 << i;
    }
    return lamps;
}

[[gnu::always_inline]] inline void VertexColors::add_lamps(Arriving& arriving, Vector position, Vector normal,
                                                           unsigned lamps, bool relief_follows) const {
    Vector sum;
    for (const PlacedLamp* lamp = lamps_; lamps; lamps >>= 1, ++lamp) {
        if (!(lamps & 1)) continue;
        const Vector offset = lamp->position - position;
        const float facing = dot(normal, offset);
        if (facing <= 0) continue;
        const float squared = dot(offset, offset);
        if (squared * lamp->by_squared_range >= 1) continue;
        sum = sum + lamp->share_at(squared) * facing / __builtin_sqrtf(squared + 1e-8F) * lamp->color;
    }
    const float strength = luminance(sum);
    if (strength == 0) return;
    arriving.light[0] += whole(light_unit * sum.x);
    arriving.light[1] += whole(light_unit * sum.y);
    arriving.light[2] += whole(light_unit * sum.z);
    if (!relief_follows) return;
    arriving.sunshine = std::max(arriving.sunshine, whole(255 * strength / (strength + scenery_.sky_strength)));
}

void VertexColors::add_highlight(Arriving& arriving, Vector position, Vector normal, const Coat& coat) const {
    const Vector to_eye = eye_ - position;
    const Vector half = to_eye + length(to_eye) * to_sun_;
    float glint = 1 - coat.tightness * (1.F / 16) * (1 - dot(normal, half) / (length(half) + 1e-6F));
    if (glint < 0.7F) return;
    for (int i = 0; i < 4; ++i) glint *= glint;
    const float amount = lesser(glint, 1) * static_cast<float>(visibility(arriving.sunshine)) * (1.F / 255);
    arriving.light[0] += whole(amount * coat.highlight.x * static_cast<float>(sun_.red));
    arriving.light[1] += whole(amount * coat.highlight.y * static_cast<float>(sun_.green));
    arriving.light[2] += whole(amount * coat.highlight.z * static_cast<float>(sun_.blue));
}

// Adds what most vertices do without.
[[gnu::noinline]] void VertexColors::add_extras(Arriving& arriving, const Vertex& place, const VertexLight& vertex,
                                                const Coat& coat, unsigned lamps) const {
    if (lamps || (coat.highlight.y > 0 && arriving.direct > 0)) {
        const auto vector = [](float unit, float x, float y, float z) { return 1 / unit * Vector{x, y, z}; };
        const Vector position = vector(position_unit, place.x, place.y, place.z);
        const Vector normal = vector(127, vertex.normal[0], vertex.normal[1], vertex.normal[2]);
        if (coat.highlight.y > 0 && arriving.direct > 0) add_highlight(arriving, position, normal, coat);
        if (lamps) add_lamps(arriving, position, normal, lamps, coat.mapping == Mapping::tiles);
    }
    if (coat.mapping == Mapping::pages) {
        // A page's sunlit palette shows the sun's cosine already, in grey.
        const float direct = scenery_.sun_strength * static_cast<float>(arriving.direct) * (1.F / 65025);
        const float scale = page_light(scenery_) / (scenery_.sky_strength + direct);
        for (std::int32_t& light : arriving.light) light = whole(scale * static_cast<float>(light));
    }
    for (std::int32_t& light : arriving.light) light = std::min(light, light_levels - 1);
}

template <bool HasExtras>
void VertexColors::light_each(const Batch& batch, const BatchLight& baked, const Coat& coat, unsigned lamps,
                              std::uint64_t wanted, Corner* corner) const {
    const std::uint8_t* response = at<std::uint8_t>(coat.response) + 128;
    const std::uint8_t* shades = at<std::uint8_t>(scenery_.shades);
    const Sunshine sunshine = sunshine_of(batch, baked);
    const Sun sun = sun_;
    const bool is_special = coat.highlight.y > 0 || coat.mapping == Mapping::pages;
    const VertexLight* vertex = at<VertexLight>(baked.lights);
    for (std::uint32_t i = 0; wanted; wanted >>= 1, ++i, ++vertex, ++corner) {
        if (!(wanted & 1)) continue;
        const std::int32_t cosine = vertex->normal[0] * sun.x + vertex->normal[1] * sun.y + vertex->normal[2] * sun.z;
        const std::int32_t shown = sunshine.at(i), direct = visibility(shown) * response[cosine >> 8];
        Arriving arriving{{ambient_light(vertex->sky[0]) + (direct * sun.red >> 16),
                           ambient_light(vertex->sky[1]) + (direct * sun.green >> 16),
                           ambient_light(vertex->sky[2]) + (direct * sun.blue >> 16)},
                          shown,
                          direct};
        if constexpr (HasExtras) {
            const Vertex& place = at<Vertex>(batch.vertices)[i];
            const unsigned near = lamps_near(place, lamps);
            if (near || is_special) add_extras(arriving, place, *vertex, coat, near);
        }
        const auto shade = [&](int c) -> std::uint32_t {
            return HasExtras && coat.has_tint ? shades[arriving.light[c]] * (vertex->tint[c] + 1) >> 8
                                              : shades[arriving.light[c]];
        };
        set_color(*corner, shade(0), shade(1), shade(2), arriving.sunshine);
    }
}

void VertexColors::light(const Batch& batch, const BatchLight& baked, const Coat& coat, unsigned lamps,
                         std::uint64_t wanted, Corner* corners) const {
    if (lamps || coat.highlight.y > 0 || coat.has_tint || coat.mapping == Mapping::pages) {
        light_each<true>(batch, baked, coat, lamps, wanted, corners);
    } else {
        light_each<false>(batch, baked, coat, lamps, wanted, corners);
    }
}

void VertexColors::light_classically(const Batch& batch, const BatchLight& baked, std::uint64_t wanted,
                                     Corner* corners) const {
    const Sunshine sunshine = sunshine_of(batch, baked);
    for (std::uint32_t i = 0; wanted; wanted >>= 1, ++i) {
        const std::uint8_t* color = at<VertexLight>(baked.lights)[i].classic;
        if (wanted & 1) set_color(corners[i], color[0], color[1], color[2], sunshine.at(i));
    }
}

}  // namespace console
