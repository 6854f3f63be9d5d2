// Lights and draws one frame of a scene.
#pragma once

#include "relight/scenery_light.h"
#include "viewer/batch_drawer.h"

namespace console {

class SceneryFrame {
public:
    // Finds the batches that are in sight, and chooses a palette for each.
    SceneryFrame(const Header& header, const Camera& camera, bool classic, Address palettes);

    // Writes the jobs that shade those palettes.
    void write_jobs(lambent_job* jobs) { light_.write_jobs(jobs); }
    void draw(Canvas canvas) const;

private:
    void draw_sky(Canvas canvas) const;

    const Header& header_;
    const Scenery& scenery_;
    const Camera& camera_;
    bool classic_;
    SceneryLight light_;
};

}  // namespace console
