// Lights and draws pages, whose palette entries hold normals in the model's own space.
#pragma once

#include "shading/lambent_shade.h"
#include "viewer/rasterizer.h"

namespace console {

// Writes a job for each run, then the last, empty one.
void write_object_jobs(const Header& header, const Camera& camera, Address palettes, lambent_job* jobs);
// Returns the bytes of data read.
std::uint32_t draw_object(const Header& header, const Camera& camera, Address palettes, CommandList& list);

}  // namespace console
