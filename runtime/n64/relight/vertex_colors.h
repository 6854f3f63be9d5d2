// Lights a scene's vertices: baked sky, the sun through blended shadows, lamps and highlights.
#pragma once

#include <span>

#include "formats/scenery.h"
#include "formats/words.h"

namespace console {

// A lamp where it stands in this frame.
struct PlacedLamp {
    Vector position;
    Vector color;
    float range;
    float by_squared_range;

    PlacedLamp() = default;
    PlacedLamp(const Lamp& lamp, Vector where);

    // The share of its light that reaches this far.
    float share_at(float squared_distance) const {
        const float nearness = greater(1 - squared_distance * by_squared_range, 0);
        return nearness * nearness;
    }

    // The same in whole numbers, for vertices.
    std::int32_t x, y, z, reach;  // in position_unit
    std::int32_t zoom;            // an offset times this, over 2^16, counts in 256ths of the range
    std::uint64_t light;          // in lanes
    std::int32_t strength;        // its luminance, in light_unit
};

inline float luminance(Vector color) { return dot(color, {0.2126F, 0.7152F, 0.0722F}); }

// The tables of a Batch, its BatchLight and its Material, wherever they lie: the compiler lights its own copy too.
struct BakedBatch {
    std::uint32_t vertex_count;
    const Vertex* places;
    const VertexLight* lights;
    const std::uint32_t *tints, *classic_colors;
    const std::uint8_t* sunshine;
    const Material& material;
    const std::uint8_t *response, *shades;
};

// The baked light at a place, whichever way it faces.
struct Daylight {
    Vector ambient;
    float sunshine = 0;  // the share of the sun that is in view
};

class VertexColors {
public:
    VertexColors(const Scenery& scenery, const Pose& pose, Vector eye, const PlacedLamp* lamps,
                 const std::uint16_t* lamp_falloff);

    // Each writes a word for each vertex: red, green, blue and alpha, from the top. `lamps` has a bit for each lamp to
    // add.
    void light(const BakedBatch& batch, unsigned lamps, std::uint32_t* rgba) const;
    void light_classically(const BakedBatch& batch, std::uint32_t* rgba) const;
    Daylight daylight_at(const BakedBatch& batch, std::uint32_t vertex) const;

private:
    // What reaches one vertex.
    struct Arriving {
        std::uint64_t light;   // in lanes
        std::uint16_t direct;  // the share of the sun's light that arrives, in 255ths
        std::uint16_t relief;  // from 0 to 255 or more: how far it follows the palette's light rather than the sky
        std::uint32_t vertex;
    };
    // A batch's shadows at the two nearest sun steps.
    struct Sunshine {
        const std::uint8_t *first, *second;
        std::int32_t second_share;

        std::int32_t at(std::uint32_t i) const { return first[i] + ((second[i] - first[i]) * second_share >> 8); }
    };

    Sunshine sunshine_of(const BakedBatch& batch) const;
    std::span<Arriving> daylight(const BakedBatch& batch, Arriving* room) const;
    void add_highlight(std::span<Arriving> all, const BakedBatch& batch) const;
    void add_lamp(std::span<Arriving> all, const BakedBatch& batch, const PlacedLamp& lamp, bool relief_follows) const;
    void allow_for_pages(std::span<Arriving> all) const;

    const std::uint16_t* falloff_;
    const Scenery& scenery_;
    const PlacedLamp* lamps_;
    Vector eye_, to_sun_;
    std::uint64_t sun_light_;  // in lanes
    std::uint32_t steps_[2];   // of the sun, on either side of it
    std::int32_t second_share_;
};

}  // namespace console
