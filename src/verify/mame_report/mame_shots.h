#pragma once

#include "verify/report/n64_proof.h"

namespace lambent {

// Runs the viewer in MAME, for the report's pictures, palettes and times. Throws an Error if MAME cannot be run.
ConsoleShots shoot_in_mame(const n64::Compiled& compiled, std::span<const console::Pose> poses);

}  // namespace lambent
