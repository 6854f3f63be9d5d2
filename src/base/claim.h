#pragma once

#include <string>

namespace lambent {

// A run of some part of a console that an export takes from the game.
struct Claim {
    std::string what;  // such as "background palettes"
    int first = 0;
    int last = 0;
    // If set, the claim is only an amount, `last`, and all claims on the same thing may add up to this.
    int pool = 0;
};

}  // namespace lambent
