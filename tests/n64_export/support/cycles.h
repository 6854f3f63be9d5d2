// What the first picture of a model costs in the viewer and in a game, as MAME counts.
#pragma once

#include "n64_export/support/trials.h"
#include "verify/n64/shots.h"

namespace lambent::n64::test {

struct Cycles {
    double cpu = 0, rsp = 0;

    double both() const { return cpu + rsp; }
};

struct Comparison {
    Shot shot;
    Trial trial;
    Cycles viewer;
    // The game's RSP is taken as busy from start to end, which is true or nearly so when the CPU is the quicker.
    Cycles game;
    Cycles baked;  // of a scene with LAMBENT_BAKED_VERTICES
};

// Needs libdragon.
Comparison compare_cycles(const Compiled& compiled);

}  // namespace lambent::n64::test
