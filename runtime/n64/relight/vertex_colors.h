// Lights a scene's vertices: baked sky, the sun through blended shadows, lamps and highlights.
#pragma once

#include "relight/corner.h"
#include "viewer/scenery_format.h"

namespace console {

// A lamp where it stands in this frame.
struct PlacedLamp {
    Vector position;
    Vector color;
    float range;
    float by_squared_range;
    std::int32_t low_x, low_y, low_z;  // the corner of the cube that it reaches, in position_unit
    std::uint32_t side;

    PlacedLamp() = default;
    PlacedLamp(const Lamp& lamp, Vector where);

    bool may_reach(const Vertex& vertex) const {
        const auto is_within = [this](std::int32_t offset) { return static_cast<std::uint32_t>(offset) < side; };
        return is_within(vertex.x - low_x) && is_within(vertex.z - low_z) && is_within(vertex.y - low_y);
    }

    // The share of its light that reaches this far.
    float share_at(float squared_distance) const {
        const float nearness = greater(1 - squared_distance * by_squared_range, 0);
        return nearness * nearness;
    }
};

inline float luminance(Vector color) { return dot(color, {0.2126F, 0.7152F, 0.0722F}); }

class VertexColors {
public:
    // `origin` is added to every address, so that the compiler can light its own copy of the data.
    VertexColors(const Scenery& scenery, const Pose& pose, Vector eye, const PlacedLamp* lamps,
                 std::uintptr_t origin = 0);

    // Each colours the corners whose bits are set in `wanted`. `lamps` has a bit for each lamp to add.
    void light(const Batch& batch, const BatchLight& baked, const Coat& coat, unsigned lamps, std::uint64_t wanted,
               Corner* corners) const;
    void light_classically(const Batch& batch, const BatchLight& baked, std::uint64_t wanted, Corner* corners) const;

private:
    struct Arriving {
        std::int32_t light[3];  // in light_unit
        std::int32_t sunshine;  // 0 to 255: how far the relief follows the palette's light rather than the sky
        std::int32_t direct;    // the share of the sun's light that arrives, in 255ths of 255ths
    };
    struct Sun {
        std::int32_t x, y, z, red, green, blue;
    };
    // A batch's shadows at the two nearest sun steps.
    struct Sunshine {
        const std::uint8_t *first, *second;
        std::int32_t second_share;

        std::int32_t at(std::uint32_t i) const { return first[i] + ((second[i] - first[i]) * second_share >> 8); }
    };

    template <class Type>
    const Type* at(Address address) const {
        return reinterpret_cast<const Type*>(origin_ + address);  // NOLINT(performance-no-int-to-ptr)
    }

    unsigned lamps_near(const Vertex& vertex, unsigned lamps) const;
    Sunshine sunshine_of(const Batch& batch, const BatchLight& baked) const;
    template <bool HasExtras>
    void light_each(const Batch& batch, const BatchLight& baked, const Coat& coat, unsigned lamps, std::uint64_t wanted,
                    Corner* corner) const;
    void add_extras(Arriving& arriving, const Vertex& place, const VertexLight& vertex, const Coat& coat,
                    unsigned lamps) const;
    void add_lamps(Arriving& arriving, Vector position, Vector normal, unsigned lamps, bool relief_follows) const;
    void add_highlight(Arriving& arriving, Vector position, Vector normal, const Coat& coat) const;

    std::uintptr_t origin_;
    const Scenery& scenery_;
    const PlacedLamp* lamps_;
    Vector eye_, to_sun_;
    Sun sun_;
    std::uint32_t steps_[2];  // of the sun, on either side of it
    std::int32_t second_share_;
};

}  // namespace console
