#pragma once

#include "base/report.h"
#include "base/scene.h"

namespace lambent {

enum class Ground { leave_out, keep };

// Removes what would shrink the subject to a dot once all is framed: stray triangles far from it, and a wide ground
// plane under it. Says so in the report. With an animation, which may be null, a piece is wherever it goes.
void leave_out_surroundings(Scene& scene, const Animation* animation, Ground ground, Report& report);

}  // namespace lambent
