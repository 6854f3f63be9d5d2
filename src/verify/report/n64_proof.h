#pragma once

#include <functional>
#include <span>

#include "base/report.h"
#include "n64/compile.h"
#include "verify/report/proof.h"

namespace lambent {

// What an emulator adds: for each pose the picture shown and its palettes, and the times of the slowest.
struct ConsoleShots {
    std::vector<Proof::Shot> shots;
    std::vector<Proof::Bar> bars;
};
using ShootN64 = std::function<ConsoleShots(const n64::Compiled&, std::span<const console::Pose>)>;

// `report` is the one that the build filled. Without `shoot`, the console's pictures are predicted.
Proof prove_n64(const n64::Compiled& compiled, const Report& report, const ShootN64& shoot = {});

}  // namespace lambent
