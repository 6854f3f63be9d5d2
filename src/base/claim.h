#pragma once

#include <string>

namespace lambent {

// A run of some part of a console that an export takes from the game.
struct Claim {
    std::string what;  // such as "background palettes"
    int first = 0;
    int last = 0;
};

}  // namespace lambent
