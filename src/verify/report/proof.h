#pragma once

#include <string>
#include <vector>

#include "base/color.h"

namespace lambent {

// What the report page shows of a build, for either console.
struct Proof {
    struct Shot {
        Picture exact;
        Picture shown;  // empty if the console's could not be had; it may lack the last rows
        std::vector<std::vector<Rgb8>> palettes;
    };
    // How much of something the build takes.
    struct Bar {
        std::string label;
        double share = 0;
        std::string text;
    };

    std::string console;
    std::string shown_by;  // how the console's pictures were made, or why there are none
    std::string palettes_are;
    int lights = 1;
    std::vector<Shot> shots;  // for each view in turn, one under each light
    std::vector<Bar> bars;

    bool has_console_pictures() const { return !shots.empty() && !shots[0].shown.cells.empty(); }
};

Proof::Bar memory_bar(const std::string& label, double bytes, double capacity);

}  // namespace lambent
