// Lights and draws one frame of a scene.
#pragma once

#include "shading/lambent_shade.h"
#include "viewer/vertex_colors.h"

namespace console {

// Call once, before the first frame.
void start_scenery(const Scenery& scenery);

class SceneryFrame {
public:
    // Finds the batches that are in sight, and chooses a palette for each.
    SceneryFrame(const Header& header, const Camera& camera, bool classic, Address palettes);

    // Writes the jobs that shade those palettes.
    void write_jobs(lambent_job* jobs) const;
    // Returns the bytes of data read.
    std::uint32_t draw(CommandList& list) const;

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
    void draw_sky(CommandList& list) const;

    const Coat& coat_of(const Group& group) const;

    const Header& header_;
    const Scenery& scenery_;
    const Camera& camera_;
    bool classic_;
    Address palettes_;
    Vector to_sun_;
    PlacedLamp lamps_[LAMBENT_MAX_LAMPS];
    std::span<BatchPlan> plans_;
    LampPalette lamp_palettes_[most_lamp_palettes];
    std::uint32_t lamp_palette_count_ = 0;
};

}  // namespace console
