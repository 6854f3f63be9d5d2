// Lights and draws one frame of an object: pages, whose palette entries hold normals in the model's own space.
#pragma once

#include <optional>

#include "relight/skinning.h"
#include "viewer/batch_drawer.h"

namespace console {

class ObjectFrame {
public:
    ObjectFrame(const Header& header, const Camera& camera, const Workspace& memory);

    // Writes a job for each run, then the last, empty one.
    void write_jobs(lambent_job* jobs) const;
    void draw(Canvas canvas) const;

private:
    const Header& header_;
    const Camera& camera_;
    const Workspace& memory_;
    std::optional<Skinning> skinning_;
};

}  // namespace console
