// Lights and draws pages, whose palette entries hold normals in the model's own space.
#pragma once

#include "shading/lambent_shade.h"
#include "viewer/batch_drawer.h"

namespace console {

// Writes a job for each run, then the last, empty one.
void write_object_jobs(const Header& header, const Camera& camera, Address palettes, lambent_job* jobs);
void draw_object(const Header& header, const Camera& camera, Address palettes, Canvas canvas);

}  // namespace console
