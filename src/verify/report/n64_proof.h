#pragma once

#include "n64/compile.h"
#include "verify/report/proof.h"

namespace lambent {

// Runs the viewer in MAME, if that is installed. `report` is the one that the build filled.
Proof prove_n64(const n64::Compiled& compiled, const Report& report);

}  // namespace lambent
