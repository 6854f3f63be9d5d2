// Lights one frame of a scene, and draws nothing. Exports hold this folder as it is, for games that draw with tiny3d.
#pragma once

#include <span>

#include "relight/vertex_colors.h"
#include "shading/lambent_shade.h"

namespace console {

// The part of a lighting that the sun kernel reads.
struct alignas(8) ReliefLighting {
    char bytes[offsetof(lambent_lighting, eye)];
};

// Call once, before the first frame.
void start_scenery(const Scenery& scenery);

inline BakedBatch baked_batch(const Header& header, std::uint32_t index) {
    const Scenery& scenery = *at<Scenery>(header.scenery);
    const Batch& batch = at<Batch>(header.batches)[index];
    const BatchLight& baked = at<BatchLight>(scenery.batch_lights)[index];
    const Material& material = at<Material>(scenery.materials)[at<Group>(scenery.groups)[baked.group].material];
    return {batch.vertex_count,
            at<Vertex>(batch.vertices),
            at<VertexLight>(baked.lights),
            at<std::uint32_t>(baked.tints),
            at<std::uint32_t>(baked.classic_colors),
            at<std::uint8_t>(baked.sunshine),
            material,
            at<std::uint8_t>(material.response),
            at<std::uint8_t>(material.shades)};
}

class SceneryLight {
public:
    SceneryLight(const Header& header, Vector eye, Vector forward, bool classic, Address palettes);

    // First, for each batch in sight: chooses its palette and its level of tile.
    void plan(std::uint32_t index);
    // Then writes the jobs that shade those palettes, which settles the plans.
    void write_jobs(lambent_job* jobs);

    std::span<const BatchPlan> plans() const { return {at<BatchPlan>(scenery_.plans), plan_count_}; }
    const Group& group_of(const BatchPlan& plan) const {
        return at<Group>(scenery_.groups)[at<BatchLight>(scenery_.batch_lights)[plan.batch].group];
    }
    const Material& material_of(const Group& group) const;
    Address first_palette(const BatchPlan& plan) const { return group_of(plan).sky_palettes + (classic_ ? 32 : 0); }
    Address second_palette(const BatchPlan& plan) const { return palettes_ + 32 * plan.palette; }

    VertexColors vertex_colors() const {
        return {scenery_, header_.pose, eye_, lamps_, at<std::uint16_t>(scenery_.lamp_falloff)};
    }
    // Writes a colour for each of the batch's vertices.
    void color(const VertexColors& colors, const BatchPlan& plan, std::uint32_t* rgba) const;

private:
    struct LampPalette {
        BatchPlan* plan;
        const Group* group;
        Vector to_light;
        float claim;
    };

    void follow_lamps(BatchPlan& plan, const Batch& batch, std::uint32_t group_index);
    Vector sun_pull(const Group& group) const;
    Vector lamp_pull(const Batch& batch, const Group& group, unsigned lamps) const;
    lambent_job* shade_relief(lambent_job* job, const Group& group, Vector to_light, std::uint32_t palette) const;
    void shade_classically(const Group& group, std::uint32_t block, std::uint32_t palette) const;

    const Header& header_;
    const Scenery& scenery_;
    Vector eye_, forward_;
    bool classic_;
    Address palettes_;
    Vector to_sun_;
    std::uint32_t lamp_count_;
    PlacedLamp lamps_[LAMBENT_MAX_LAMPS];
    std::uint32_t plan_count_ = 0;
    LampPalette lamp_palettes_[most_lamp_palettes];
    std::uint32_t lamp_palette_count_ = 0;
};

}  // namespace console
